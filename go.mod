module github.com/showdown/showdown

go 1.26.0

require (
	go.uber.org/goleak v1.3.0
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.51.0
)

require github.com/stretchr/testify v1.12.1 // indirect
