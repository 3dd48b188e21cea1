package trace

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/placement"
)

// A History is how a block came to be what it is.
type History struct {
	Pos     Point   `json:"pos"`
	State   string  `json:"state"`            // what it is now
	Entries []Entry `json:"entries"`          // oldest first
	Partial bool    `json:"partial,omitzero"` // some call on the world was not recorded
}

// An Entry is one write in a block's history.
type Entry struct {
	Call string `json:"call"` // place, decorate, set, fill ...; or unrecorded
	// Before and After are "" for a call that was too large to remember block by block.
	Before string `json:"before,omitzero"`
	After  string `json:"after,omitzero"`

	// The rest is left zero for an edit.
	Feature string    `json:"feature,omitzero"` // the outermost
	Path    []string  `json:"path,omitzero"`    // from that to the one that wrote
	Origin  *Point    `json:"origin,omitzero"`  // of the one that wrote
	Chunk   *[2]int32 `json:"chunk,omitzero"`
	Step    *int32    `json:"step,omitzero"`
	Index   *int32    `json:"index,omitzero"`
}

// Path names f and what it runs inside of, outermost first. An inline placed
// feature has no name, and is left out.
func (f *Frame) Path() (titles []string) {
	for ; f != nil; f = f.Parent {
		if _, isPlaced := f.Def.(*placement.Placed); !isPlaced || f.Def.Meta().ID() != "" {
			titles = append(titles, f.Def.Meta().Title())
		}
	}
	slices.Reverse(titles)
	return slices.Compact(titles)
}

// Entry describes a write that the named call made.
func (w Write) Entry(call string) Entry {
	e := Entry{Call: call, Before: w.Before.String(), After: w.After.String()}
	if w.By != nil {
		root := w.By.Root
		e.Path = w.By.Path()
		e.Origin = new(PointOf(w.By.Origin))
		e.Feature = e.Path[0]
		e.Chunk = &[2]int32{root.Chunk.X, root.Chunk.Z}
		e.Step = &root.Step
		e.Index = &root.Index
	}
	return e
}

// Render gives a headline, and then each entry, oldest first.
func (h History) Render(screen console.Screen) string {
	head := fmt.Sprintf("%v is %s", h.Pos, screen.Paint(outline.Short(h.State), console.Bold))
	if h.Partial {
		head += "; runs with record=False may be missing from its history"
	} else if len(h.Entries) == 0 {
		head += ", as the terrain had it: nothing has written there"
	}
	root := console.Branch{Text: head}
	for _, e := range h.Entries {
		root.Branches = append(root.Branches, e.Branch(screen))
	}
	return screen.Tree(root)
}

// Branch gives the entry as a line, with where its feature ran beneath it.
func (e Entry) Branch(screen console.Screen) console.Branch {
	change := outline.Short(e.Before) + " → " + outline.Short(e.After)
	switch {
	case e.After == "":
		return console.Branch{Text: screen.Paint(e.Call, console.Cyan) + " covered it, and was too large to remember block by block"}
	case e.Chunk == nil:
		return console.Branch{Text: screen.Paint(e.Call, console.Cyan) + "  " + change}
	}
	slot := fmt.Sprintf("step %d", *e.Step)
	if e.Call == "decorate" {
		slot += " (" + biome.StepName(int(*e.Step)) + ")"
	}
	where := fmt.Sprintf("from chunk %d,%d, %s, index %d, origin %v", e.Chunk[0], e.Chunk[1], slot, *e.Index, e.Origin)
	return console.Branch{
		Text:     screen.Paint(outline.Short(strings.Join(e.Path, " > ")), console.Cyan) + "  " + change,
		Branches: []console.Branch{{Text: screen.Paint(where, console.Faint)}},
	}
}

// Histories are those of several blocks.
type Histories []History

// Render gives each in turn.
func (all Histories) Render(screen console.Screen) string {
	texts := make([]string, len(all))
	for i, h := range all {
		texts[i] = h.Render(screen)
	}
	return strings.Join(texts, "\n")
}
