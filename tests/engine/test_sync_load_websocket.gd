extends "res://engine/test_sync_load.gd"
## The same tests over WebSocket.


func uses_websocket() -> bool:
	return true
