extends "res://harness/suite.gd"
## Has no test.
