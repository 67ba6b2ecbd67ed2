extends "res://network/test_sync.gd"
## The same tests over WebSocket.


func uses_websocket() -> bool:
	return true
