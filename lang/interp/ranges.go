package interp

import (
	"fmt"
	"sync"

	"go.starlark.net/starlark"
)

// maxRangeItems bounds a list that is made from a range: 256 MiB.
const maxRangeItems = 1 << 24

// guardUniverse makes the builtins that copy a sequence refuse a huge range.
//
// A range takes no memory, however long it is. But list(range(1 << 40)) asks for
// all of its memory in one allocation, and when the system refuses that, Go ends
// the process before the memory watch can see it. Starlark bounds a repetition such
// as [0] * n itself, and has no such bound here.
var guardUniverse = sync.OnceFunc(func() {
	for _, name := range []string{"bytes", "enumerate", "list", "reversed", "set", "sorted", "tuple", "zip"} {
		starlark.Universe[name] = refuseHugeRanges(starlark.Universe[name].(*starlark.Builtin))
	}
})

func refuseHugeRanges(builtin *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(builtin.Name(), func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
	) (starlark.Value, error) {
		if n := shortestRange(args); n > maxRangeItems {
			return nil, fmt.Errorf("%s: got %d items, past the limit of %d", builtin.Name(), n, maxRangeItems)
		}
		return builtin.CallInternal(thread, args, kwargs)
	})
}

// shortestRange returns the least length of the arguments, or 0 if any is no range.
func shortestRange(args starlark.Tuple) (shortest int) {
	for i, arg := range args {
		if arg.Type() != "range" {
			return 0
		}
		if n := starlark.Len(arg); i == 0 || n < shortest {
			shortest = n
		}
	}
	return shortest
}
