//go:build js && wasm

// Package worker joins the engine to the JavaScript of a web page's worker.
//
// It is the only code that uses JavaScript. It imports nothing of hzsh, so that
// linting it as WebAssembly does not analyse all of hzsh a second time.
package worker

import "syscall/js"

// Requests defines the global function hzshAsk, and returns what that is called with.
// A function that JavaScript calls may not wait, as reading a file does, so it only passes them on.
func Requests() <-chan string {
	requests := make(chan string, 1)
	js.Global().Set("hzshAsk", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].String()
		return nil
	}))
	return requests
}

// Send calls the global function hzshSend, which the worker must define before the engine starts.
func Send(event, attachment []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(attachment))
	js.CopyBytesToJS(bytes, attachment)
	js.Global().Call("hzshSend", string(event), bytes)
}
