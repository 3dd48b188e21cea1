package shell

import (
	"context"
	"runtime/debug"

	"hzsh/runtime/vanilla"
	"hzsh/worldgen/datapack"
)

// softMemoryLimit is where the collector starts to work harder. The worker gives up at twice as much.
const softMemoryLimit = 1 << 30

// Serve sets the whole process up for a page. It tells the page that the shell is ready,
// and which release of hzsh it is, and then carries out each request.
func Serve(release string, requests <-chan string, send Send) {
	debug.SetMemoryLimit(softMemoryLimit)
	vanilla.Advice = datapack.Advice{
		GameData: "drop the game's " + vanilla.Version + ".jar on this page",
		Upgrade:  "Check, under Packs, lists what is wrong",
	}
	s := New(send)
	s.out.send("ready", release, nil)
	for request := range requests {
		s.Handle(context.Background(), []byte(request))
	}
}
