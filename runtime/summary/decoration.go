package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/settle"
	"hzsh/worldgen/world"
)

// A Decoration is what each feature did in an area.
type Decoration struct {
	World
	Chunks   int64       `json:"chunks"`
	From     [2]int32    `json:"from"`
	To       [2]int32    `json:"to"`
	Skipped  int64       `json:"skipped,omitempty"` // chunks of the area that a save does not have ready
	Error    string      `json:"error,omitempty"`
	Features []Decorator `json:"features"`
	Removed  Counts      `json:"removed_by_settling"` // which the features' Blocks leave out

	// Why holds the histories of the blocks that were asked about.
	Why trace.Histories `json:"why,omitzero"`
}

// A Decorator is one placed feature's part in a Decoration.
type Decorator struct {
	ID     string `json:"id"`
	Step   int32  `json:"step"`
	Index  int32  `json:"index"`
	Chunks int64  `json:"chunks"` // from which it wrote something
	Blocks Counts `json:"blocks"` // its writes that changed a block, less what settling removed

	FarWrites int64 `json:"far_writes"`
}

// A Tally is a world.Observer that counts each placed feature's writes. The
// zero value is ready.
type Tally struct {
	shares  map[listing]*share
	current *share
	wrote   bool // the current feature has, in this chunk
	chunk   geom.ChunkPos

	fragile map[geom.Pos]writer // the last to put a block there that settling may remove
}

// A writer is a placed feature, running in a chunk.
type writer struct {
	listing
	chunk geom.ChunkPos
	state block.State // that it wrote
}

// A listing is a placed feature at one step. A biome may list it at several.
type listing struct {
	name        string
	step, index int32
}

type share struct {
	Decorator
	key    listing
	blocks map[block.Block]int64
}

// Kinds implements world.Observer.
func (*Tally) Kinds() world.EventKind { return world.OnRoot | world.OnWrite | world.OnFarWrite }

// Observe implements world.Observer.
func (t *Tally) Observe(e *world.Event) {
	switch {
	case e.Kind == world.OnRoot:
		t.current, t.wrote = t.shareOf(listing{e.Text, e.Step, e.Index}), false
		t.chunk = e.Pos.Chunk()
	case e.Kind == world.OnFarWrite:
		t.current.FarWrites++
	case e.OK && e.Before != e.State && e.Before != block.VoidAir:
		t.current.blocks[e.State.Block()]++
		if settle.Fragile(e.State) {
			t.fragile[e.Pos] = writer{t.current.key, t.chunk, e.State}
		}
		if !t.wrote {
			t.current.Chunks, t.wrote = t.current.Chunks+1, true
		}
	}
}

// Part implements survey.Divisible.
func (*Tally) Part() world.Observer { return new(Tally) }

// Join implements survey.Divisible.
func (t *Tally) Join(part world.Observer) {
	for key, other := range part.(*Tally).shares {
		s := t.shareOf(key)
		s.Chunks, s.FarWrites = s.Chunks+other.Chunks, s.FarWrites+other.FarWrites
		for b, n := range other.blocks {
			s.blocks[b] += n
		}
	}
	for p, other := range part.(*Tally).fragile {
		if known, seen := t.fragile[p]; !seen || known.chunk.Compare(other.chunk) < 0 {
			t.fragile[p] = other
		}
	}
}

// discount takes off the blocks that settling replaced, and returns those that a feature had written.
func (t *Tally) discount(settled []world.Change) (own []world.Change) {
	for _, c := range settled {
		w, written := t.fragile[c.Pos]
		if !written || !w.state.Is(c.Before.Block()) {
			continue
		}
		own = append(own, c)
		blocks := t.shares[w.listing].blocks
		blocks[c.Before.Block()]--
		if blocks[c.Before.Block()] == 0 {
			delete(blocks, c.Before.Block())
		}
		if !c.After.IsAir() {
			blocks[c.After.Block()]++
		}
	}
	return own
}

func (t *Tally) shareOf(key listing) *share {
	if t.shares == nil {
		t.shares = map[listing]*share{}
		t.fragile = map[geom.Pos]writer{}
	}
	s := t.shares[key]
	if s == nil {
		s = &share{Decorator{ID: key.name, Step: key.step, Index: key.index}, key, map[block.Block]int64{}}
		t.shares[key] = s
	}
	return s
}

// OfDecoration sums up what a tally saw of a run over an area.
func OfDecoration(in World, area survey.Area, run *workspace.Run, t *Tally) Decoration {
	d := Decoration{
		World: in, Chunks: int64(run.Done), Skipped: area.Count - int64(len(run.Chunks)), Error: errorText(run.Err), Features: []Decorator{},
		From: [2]int32{area.Min.X, area.Min.Z}, To: [2]int32{area.Max.X, area.Max.Z},
	}
	d.Removed = Losses(t.discount(run.Settled))
	for _, share := range t.shares {
		share.Blocks = countsOf(share.blocks)
		d.Features = append(d.Features, share.Decorator)
	}
	slices.SortFunc(d.Features, func(a, b Decorator) int {
		return cmp.Or(cmp.Compare(a.Step, b.Step), cmp.Compare(a.Index, b.Index), cmp.Compare(a.ID, b.ID))
	})
	return d
}

// Render returns a headline and a row for each feature that wrote something,
// and then names the others.
func (d Decoration) Render(screen console.Screen) string {
	if d.Why != nil {
		return d.Why.Render(screen)
	}
	rows := [][]string{{"step", "index", "feature", "chunks", "blocks", "mostly"}}
	var idle, remarks []string
	var total int64
	for _, f := range d.Features {
		if f.FarWrites > 0 {
			remarks = append(remarks, FarWritesText(f.ID, f.FarWrites))
		}
		if f.Chunks == 0 {
			idle = append(idle, console.ShortID(f.ID))
		}
		if len(f.Blocks) == 0 {
			continue
		}
		total += f.Blocks.total()
		rows = append(rows, []string{
			fmt.Sprint(f.Step), fmt.Sprint(f.Index), console.ShortID(f.ID), fmt.Sprint(f.Chunks), fmt.Sprint(f.Blocks.total()), console.ShortID(f.Blocks.ranked()[0]),
		})
	}
	chunks := console.Plural(d.Chunks, "chunk")
	if d.Error != "" {
		chunks = "stopped after " + chunks
	}
	text := fmt.Sprintf("%s (%d..%d,%d..%d): %d of %s wrote %s\n", screen.Paint(chunks, console.Bold),
		d.From[0], d.To[0], d.From[1], d.To[1], len(rows)-1, console.Plural(len(d.Features), "feature"), console.Plural(total, "block"))
	if len(rows) > 1 {
		text += screen.Table("rrlrrl", rows)
	}
	if columns, _ := screen.Size(); len(idle) > 0 {
		text += "\n" + strings.Join(console.Wrap("wrote nothing: "+strings.Join(idle, ", "), columns), "\n") + "\n"
	}
	if len(d.Removed) > 0 {
		remarks = append(remarks, RemovedText(d.Removed))
	}
	if d.Skipped > 0 {
		remarks = append(remarks, SkippedText(d.Skipped))
	}
	if len(remarks) > 0 {
		text += "\n" + strings.Join(remarks, "\n") + "\n"
	}
	return text
}

// FarWritesText says in a sentence how many writes of a feature fell outside the 3 by 3 chunks.
func FarWritesText(id string, n int64) string {
	return fmt.Sprintf("Far writes by %s, which the game drops: %s.", console.ShortID(id), console.Thousands(fmt.Sprint(n)))
}

// SkippedText says in a sentence how many chunks of a save were not ready.
func SkippedText(n int64) string {
	return fmt.Sprintf("Left out: %s in or beside which the save has no terrain.", console.Plural(n, "chunk"))
}
