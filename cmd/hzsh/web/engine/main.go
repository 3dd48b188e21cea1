//go:build js && wasm

// Command engine is hzsh for a web page's worker. It takes requests through the global function
// hzshAsk, which it defines, and answers through hzshSend, which the worker must define first.
package main

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"hzsh/cmd/hzsh/web/internal/shell"
	"hzsh/runtime/vanilla"
	"hzsh/worldgen/datapack"
)

// softMemoryLimit is where the collector starts to work harder. The worker gives up at twice as much.
const softMemoryLimit = 1 << 30

// release is set by the linker.
var release string

func main() {
	debug.SetMemoryLimit(softMemoryLimit)
	vanilla.Advice = datapack.Advice{
		GameData: "drop the game's " + vanilla.Version + ".jar on this page",
		Upgrade:  "Check, under Packs, lists what is wrong",
	}

	// A function that JavaScript calls may not wait, as reading a file does, so the work is done here.
	requests := make(chan string, 1)
	js.Global().Set("hzshAsk", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].String()
		return nil
	}))
	sh := shell.New(send)
	sh.Greet(release)
	for request := range requests {
		sh.Handle(context.Background(), []byte(request))
	}
}

func send(event, attachment []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(attachment))
	js.CopyBytesToJS(bytes, attachment)
	js.Global().Call("hzshSend", string(event), bytes)
}
