package replay

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/runtime/trace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/savedata"
)

// A Report says how much of a save its seed gave.
type Report struct {
	Chunks int `json:"chunks"` // that were compared
	// Exact counts those with no other difference than running fluids and dead mushrooms.
	Exact  int                  `json:"exact"`
	All    Agreement            `json:"all"`    // of every block but air
	Blocks map[string]Agreement `json:"blocks"` // by id; the kinds of air are one
	Worst  []Miss               `json:"worst"`  // the few chunks with the most misses

	Saved   int     `json:"saved_chunks"` // in the dimension, or in the area that was asked for
	LeftOut LeftOut `json:"left_out"`     // of those that were looked at

	Seed      int64              `json:"seed,string"`
	Dimension string             `json:"dimension"`
	Versions  []savedata.Version `json:"data_versions"` // of the compared chunks
	GameData  string             `json:"game_data"`     // the release whose data was used
	Orders    string             `json:"orders"`        // always "fitted": the save chose them
	Stopped   string             `json:"stopped,omitzero"`

	request Request
}

// An Agreement counts the places that have some block, whatever its properties.
type Agreement struct {
	Saved     int64 `json:"saved"`
	Predicted int64 `json:"predicted"`
	Both      int64 `json:"both"`
}

func (a Agreement) plus(b Agreement) Agreement {
	return Agreement{a.Saved + b.Saved, a.Predicted + b.Predicted, a.Both + b.Both}
}

func (a Agreement) differences() int64 { return a.Saved + a.Predicted - 2*a.Both }

// A Miss is a chunk that differs.
type Miss struct {
	Chunk  [2]int32    `json:"chunk"`
	Blocks int         `json:"blocks"`
	At     trace.Point `json:"at"` // one of them
}

// LeftOut counts chunks by the first reason that there was to leave them out.
type LeftOut struct {
	Damaged    int `json:"damaged"`
	Unfinished int `json:"unfinished"`
	Edge       int `json:"edge"` // beside a chunk that is missing or damaged
	Players    int `json:"players"`
	Structures int `json:"structures"`
	Upgraded   int `json:"upgraded"` // from an older version, or beside such a chunk
}

const mostWorst = 5

func (r *Report) add(c comparison) {
	if c.damaged {
		r.LeftOut.Damaged++
		return
	}
	r.Chunks++
	for b, counts := range c.blocks {
		r.Blocks[b.Name()] = r.Blocks[b.Name()].plus(counts)
		if b != block.Air.Block() {
			r.All = r.All.plus(counts)
		}
	}
	if c.miss.Blocks == 0 {
		r.Exact++
		return
	}
	r.Worst = append(r.Worst, c.miss)
	slices.SortStableFunc(r.Worst, func(a, b Miss) int { return cmp.Compare(b.Blocks, a.Blocks) })
	r.Worst = r.Worst[:min(len(r.Worst), mostWorst)]
}

// Render gives the totals, a row for each block that differs anywhere, and where to look.
func (r *Report) Render(screen console.Screen) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, seed %d: compared %s of %s saved\n",
		console.ShortID(r.Dimension), r.Seed, console.Plural(r.Chunks, "chunk"), number(r.Saved))
	if reasons := r.LeftOut.reasons(); len(reasons) > 0 {
		fmt.Fprintf(&text, "left out: %s\n", strings.Join(reasons, ", "))
	}
	if r.Chunks == 0 {
		if r.LeftOut.Players+r.LeftOut.Structures+r.LeftOut.Upgraded > 0 && r.Stopped == "" {
			text.WriteString("--touched compares those that structures, players or an older version have touched\n")
		}
		return text.String()
	}
	headline := share(r.All.Both, r.All.Saved) + " of the saved blocks other than air"
	fmt.Fprintf(&text, "\nThe seed gives %s, and all of %s but for running fluids.\n",
		screen.Paint(headline, console.Bold), console.Plural(r.Exact, "chunk"))
	text.WriteString("A save does not record the order in which its chunks were decorated, so that was fitted to it.\n")
	text.WriteString(r.blockTable(screen))
	if len(r.Worst) > 0 {
		worst := r.Worst[0]
		fmt.Fprintf(&text, "\nChunk %d,%d differs most, in %s.\n", worst.Chunk[0], worst.Chunk[1], console.Plural(worst.Blocks, "block"))
		if command := r.whyCommand(worst.At); command != "" {
			fmt.Fprintf(&text, "%s\n", console.Safe(command))
		}
	}
	return text.String()
}

func (r *Report) whyCommand(at trace.Point) string {
	c := request.NewCommand("hzsh", "why", at.String())
	c.Data(r.request.Workspace.Options(), r.request.Spec.Path)
	r.request.Spec.AddTo(c)
	return c.String()
}

func (r *Report) blockTable(screen console.Screen) string {
	names := slices.SortedFunc(maps.Keys(r.Blocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.Blocks[b].Saved, r.Blocks[a].Saved), cmp.Compare(a, b))
	})
	rows := [][]string{{"block", "saved", "predicted", "both", "of saved"}}
	var exact []string
	for _, name := range names {
		a := r.Blocks[name]
		if a.differences() == 0 {
			exact = append(exact, console.ShortID(name))
			continue
		}
		rows = append(rows, []string{console.ShortID(name), number(a.Saved), number(a.Predicted), number(a.Both), share(a.Both, a.Saved)})
	}
	text := ""
	if len(rows) > 1 {
		text = screen.Table("lrrrr", rows)
	}
	if len(exact) > 0 {
		columns, _ := screen.Size()
		text += "\n" + strings.Join(console.Wrap("The same in every place: "+strings.Join(exact, ", ")+".", columns), "\n") + "\n"
	}
	return text
}

func (l LeftOut) reasons() (reasons []string) {
	for _, reason := range []struct {
		chunks int
		words  string
	}{
		{l.Unfinished, "unfinished"}, {l.Players, "that a player was near"}, {l.Structures, "at or beside a structure"},
		{l.Upgraded, "at or beside an older version's terrain"},
		{l.Edge, "beside a missing chunk"}, {l.Damaged, "damaged"},
	} {
		if reason.chunks > 0 {
			reasons = append(reasons, number(reason.chunks)+" "+reason.words)
		}
	}
	return reasons
}

func number[N int | int64](n N) string { return console.Thousands(fmt.Sprint(n)) }

// share rounds down, so that only all is 100%.
func share(part, whole int64) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", math.Floor(10000*float64(part)/float64(whole))/100)
}
