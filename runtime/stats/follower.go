package stats

import (
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A follower counts the attempts, origins and placements of each outermost feature as it runs.
type follower struct {
	root         *featureCounts // of the outermost feature that is running
	depth        int            // of the definitions that are running
	featureDepth int            // the depth of the root's feature: 1, or 2 under a placed feature
	size         int32          // of the placement that is running
}

// watchedKinds returns the events that a follower and its owner want.
func watchedKinds(profile bool) world.EventKind {
	kinds := world.OnRoot | world.OnBegin | world.OnEnd | world.OnWrite | world.OnFarWrite
	if profile {
		kinds |= world.OnRead
	}
	return kinds
}

// nameOf returns what to call the feature of an OnRoot event.
func nameOf(root *world.Event) string {
	if root.Text != "" {
		return root.Text
	}
	return root.Def.Meta().Title()
}

// start turns to the feature of an OnRoot event.
func (f *follower) start(e *world.Event, counts *featureCounts) {
	f.root = counts
	f.depth = 0
	f.featureDepth = 1
	if _, isPlaced := e.Def.(*placement.Placed); isPlaced {
		f.featureDepth++
	}
}

// follow takes every event but OnRoot and OnWrite.
func (f *follower) follow(e *world.Event) {
	switch e.Kind {
	case world.OnRead:
		if f.root != nil {
			f.root.reads++
		}
	case world.OnBegin:
		f.depth++
		if f.depth == f.featureDepth {
			f.root.originsByY[e.Pos.Y]++
			f.size = 0
		}
	case world.OnEnd:
		f.end(e)
	case world.OnFarWrite:
		f.root.farWrites++
	}
}

func (f *follower) end(e *world.Event) {
	if f.depth == f.featureDepth && e.OK {
		f.root.placementsByY[e.Pos.Y]++
		f.root.bySize[f.size]++
	}
	// The event's value is the number of attempts that the definition made. Those of a
	// nested one replace the one attempt that reached it, which its parent counts.
	f.root.attempts += float64(e.Value)
	if f.depth != 1 {
		f.root.attempts--
	}
	f.depth--
}

// wrote notes a write of a block that is being counted, over another block.
func (f *follower) wrote() {
	f.size++
	f.root.written++
}
