package find

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/runtime/summary"
)

// A Report is the outcome of a search.
type Report struct {
	Tried   int64  `json:"tried"`
	Match   *Match `json:"match"`
	Stopped string `json:"stopped,omitempty"` // why the search ended early, without a match

	ground summary.World
}

// A Match describes the trial that a search found.
type Match struct {
	Seed     int64          `json:"seed,string"`
	Chunk    [2]int32       `json:"chunk"`
	Changes  int            `json:"changes"`
	Removed  summary.Counts `json:"removed_by_settling"` // which Changes leaves out
	Error    string         `json:"error,omitempty"`
	FarWrite *FarWrite      `json:"far_write,omitempty"`
	Held     *summary.Held  `json:"held,omitempty"` // on generated terrain, amid the other features
	Replay   string         `json:"replay"`         // a command line for a POSIX shell; "" if no command can do the same
}

// A FarWrite is the first write that a trial dropped for lying outside the 3 by 3 chunks.
type FarWrite struct {
	Pos   [3]int32 `json:"pos"`
	Block string   `json:"block"`
	Path  []string `json:"path"` // the features that were running, outermost first
	Count int64    `json:"count"`
}

// describe is given the command that runs the trial again.
func (t *Trial) describe(replay string) *Match {
	m := &Match{Seed: t.Seed, Chunk: [2]int32{t.Chunk.X, t.Chunk.Z}, Changes: len(t.Run.Changes()), Replay: replay}
	m.Removed = summary.Losses(t.Run.Settled)
	if t.Run.Err != nil {
		m.Error = t.Run.Err.Error()
	}
	if journal := t.Run.Journal; journal.FarCount > 0 {
		w := journal.Far[0]
		m.FarWrite = &FarWrite{Pos: [3]int32{w.Pos.X, w.Pos.Y, w.Pos.Z}, Block: w.After.String(), Count: journal.FarCount}
		for frame := w.By; frame != nil; frame = frame.Parent {
			m.FarWrite.Path = slices.Insert(m.FarWrite.Path, 0, frame.Def.Meta().Title())
		}
	}
	return m
}

// Render describes the match, and ends with the line that replays it.
func (r Report) Render(screen console.Screen) string {
	m, tried := r.Match, chart.Number(float64(r.Tried))
	if m == nil {
		return fmt.Sprintf("no match (%s tried)%s\n", tried, r.groundText())
	}
	var text strings.Builder
	where := fmt.Sprintf("seed %d, chunk %d,%d", m.Seed, m.Chunk[0], m.Chunk[1])
	fmt.Fprintf(&text, "%s (%s tried)%s\n", screen.Paint(where, console.Bold), tried, r.groundText())
	fmt.Fprintf(&text, "  blocks changed: %d\n", m.Changes)
	if m.Held != nil {
		fmt.Fprintf(&text, "  %s\n", m.Held.Text(m.Changes))
	}
	if len(m.Removed) > 0 {
		fmt.Fprintf(&text, "  %s\n", summary.RemovedText(m.Removed))
	}
	if m.Error != "" {
		fmt.Fprintf(&text, "  error: %s\n", console.SafeLines(m.Error))
	}
	if w := m.FarWrite; w != nil {
		x, z := w.Pos[0]-m.Chunk[0]*16, w.Pos[2]-m.Chunk[1]*16
		fmt.Fprintf(&text, "  far writes: %d, the first at %d,%d,%d: ", w.Count, w.Pos[0], w.Pos[1], w.Pos[2])
		fmt.Fprintf(&text, "x %d and z %d from the chunk's corner, where -16..31 is allowed\n", x, z)
		fmt.Fprintf(&text, "  by %s\n", console.Safe(strings.Join(w.Path, " > ")))
	}
	fmt.Fprintf(&text, "\n%s\n", console.Safe(m.Replay))
	return text.String()
}

// groundText is what to add to the headline if the ground is not fresh terrain.
func (r Report) groundText() string {
	switch {
	case r.ground.Synthetic:
		return " on synthetic ground"
	case r.ground.Saved:
		return "\n" + summary.SavedText
	}
	return ""
}
