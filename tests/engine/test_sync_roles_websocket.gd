extends "res://engine/test_sync_roles.gd"
## The same tests over WebSocket.


func uses_websocket() -> bool:
	return true
