//go:build js && wasm

// Command engine is hzsh for a web page's worker.
package main

import (
	"hzsh/cmd/hzsh/web/internal/shell"
	"hzsh/cmd/hzsh/web/internal/worker"
)

// release is set by the linker.
var release string

func main() {
	shell.Serve(release, worker.Requests(), worker.Send)
}
