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

// OfDecoration sums up what a tally saw of a run over an area.
func OfDecoration(in World, area survey.Area, run *workspace.Run, t *Tally) Decoration {
	d := Decoration{
		World:    in,
		Chunks:   int64(run.Done),
		From:     [2]int32{area.Min.X, area.Min.Z},
		To:       [2]int32{area.Max.X, area.Max.Z},
		Skipped:  area.Count - int64(len(run.Chunks)),
		Error:    errorText(run.Err),
		Features: []Decorator{},
	}
	removed := t.subtractSettled(run.Settled)
	d.Removed = Losses(removed)
	for key, f := range t.features {
		d.Features = append(d.Features, Decorator{
			ID: key.name, Step: key.step, Index: key.index,
			Chunks: f.chunks, Blocks: f.counts(), FarWrites: f.farWrites,
		})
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
	text := d.headline(screen) + d.table(screen)
	var idle []string
	for _, f := range d.Features {
		if f.Chunks == 0 {
			idle = append(idle, console.ShortID(f.ID))
		}
	}
	if len(idle) > 0 {
		columns, _ := screen.Size()
		text += paragraph(console.Wrap("wrote nothing: "+strings.Join(idle, ", "), columns))
	}
	return text + paragraph(d.remarks())
}

// paragraph returns lines after a blank one, or "" if there are none.
func paragraph(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func (d Decoration) headline(screen console.Screen) string {
	var writers int
	var blocks int64
	for _, f := range d.Features {
		if len(f.Blocks) > 0 {
			writers++
			blocks += f.Blocks.total()
		}
	}
	chunks := console.Plural(d.Chunks, "chunk")
	if d.Error != "" {
		chunks = "stopped after " + chunks
	}
	area := fmt.Sprintf("%d..%d,%d..%d", d.From[0], d.To[0], d.From[1], d.To[1])
	return fmt.Sprintf("%s (%s)%s: %d of %s wrote %s\n", screen.Paint(chunks, console.Bold), area, d.GroundText(),
		writers, console.Plural(len(d.Features), "feature"), console.Plural(blocks, "block"))
}

func (d Decoration) table(screen console.Screen) string {
	rows := [][]string{{"step", "index", "feature", "chunks", "blocks", "mostly"}}
	for _, f := range d.Features {
		if len(f.Blocks) == 0 {
			continue
		}
		commonest := f.Blocks.ranked()[0]
		rows = append(rows, []string{
			fmt.Sprint(f.Step), fmt.Sprint(f.Index), console.ShortID(f.ID),
			fmt.Sprint(f.Chunks), fmt.Sprint(f.Blocks.total()), console.ShortID(commonest),
		})
	}
	if len(rows) == 1 {
		return ""
	}
	return screen.Table("rrlrrl", rows)
}

// remarks says what the table leaves out.
func (d Decoration) remarks() []string {
	var remarks []string
	for _, f := range d.Features {
		if f.FarWrites > 0 {
			remarks = append(remarks, FarWritesText(f.ID, f.FarWrites))
		}
	}
	if len(d.Removed) > 0 {
		remarks = append(remarks, RemovedText(d.Removed))
	}
	if d.Skipped > 0 {
		remarks = append(remarks, SkippedText(d.Skipped))
	}
	return remarks
}

// FarWritesText says in a sentence how many writes of a feature fell outside the 3 by 3 chunks.
func FarWritesText(id string, n int64) string {
	count := console.Thousands(fmt.Sprint(n))
	return fmt.Sprintf("Far writes by %s, which the game drops: %s.", console.ShortID(id), count)
}

// SkippedText says in a sentence how many chunks of a save were not ready.
func SkippedText(n int64) string {
	return fmt.Sprintf("Left out: %s in or beside which the save has no terrain.", console.Plural(n, "chunk"))
}
