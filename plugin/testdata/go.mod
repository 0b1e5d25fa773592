module example.com/instances

go 1.26.0
