package workspace

import (
	"slices"
	"testing"

	"hzsh/runtime/trace"
)

func TestHistoryForgetsItsOldestCalls(t *testing.T) {
	var w World
	writes := make([]trace.Write, maxHistory/5)
	for _, verb := range []string{"a", "b", "c", "d"} {
		w.remember(call{verb: verb, writes: writes})
	}
	shared := w // as a fork shares them
	w.remember(call{verb: "e", writes: writes})

	verbs := func(w *World) (all []string) {
		for c := w.history; c != nil; c = c.previous {
			all = append(all, c.verb)
		}
		return all
	}
	if got := verbs(&w); !slices.Equal(got, []string{"e", "d"}) || !w.partial {
		t.Errorf("got %v and partial = %v, want e and d, marked as partial", got, w.partial)
	}
	if got := verbs(&shared); len(got) != 4 || shared.partial {
		t.Errorf("got %v in the fork, want all four calls", got)
	}
}
