package summary

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A Placement is what one run of a feature did.
type Placement struct {
	ID   string `json:"id"`
	Kind string `json:"kind"` // placed_feature or feature
	World
	Chunk     [2]int32 `json:"chunk"`
	Origin    [3]int32 `json:"origin"`
	Step      int32    `json:"step"`
	Index     int32    `json:"index"`
	Placed    bool     `json:"placed"`
	Error     string   `json:"error,omitempty"`
	FarWrites int64    `json:"far_writes"`
	Blocks    Counts   `json:"blocks"`
	Fleeting  Counts   `json:"will_not_last"` // of the Blocks, those that settling would remove
	Sites     []Site   `json:"sites"`
	Changes   []Change `json:"changes"`
	Held      *Held    `json:"held,omitempty"` // on generated terrain, amid the other features
}

// A Site is one position at which the feature changed something.
type Site struct {
	Origin  [3]int32 `json:"origin"`
	Feature string   `json:"feature"` // that wrote first, which inside a selector is the one chosen
	Blocks  Counts   `json:"blocks"`
	HeldIn  *int     `json:"held_in,omitempty"` // the median of its changes' own
}

// A Change is one position that ended up different.
type Change struct {
	Pos     [3]int32 `json:"pos"`
	Before  string   `json:"before"`
	After   string   `json:"after"`
	Settled string   `json:"settles_to,omitempty"` // what is there once the chunk has settled, if After does not last
	HeldIn  *int     `json:"held_in,omitempty"`    // the number of orders in which the block is there in the end

	site int // its index
}

// OfPlacement sums up a recorded run in a world, given which of its blocks will not last.
func OfPlacement(in World, run *workspace.Run, fleeting []world.Change) Placement {
	p := Placement{
		ID: run.What.Meta().ID(), Kind: "feature", World: in,
		Chunk: [2]int32{run.Root.Chunk.X, run.Root.Chunk.Z}, Origin: triple(run.Origin),
		Step: run.Root.Step, Index: run.Root.Index,
		Placed: run.Placed, Error: errorText(run.Err), FarWrites: run.Journal.FarCount,
		Blocks: Counts{}, Fleeting: Losses(fleeting), Sites: []Site{}, Changes: []Change{},
	}
	if _, isPlaced := run.What.(*placement.Placed); isPlaced {
		p.Kind = "placed_feature"
	}
	settled := map[geom.Pos]string{}
	for _, c := range fleeting {
		settled[c.Pos] = c.After.String()
	}
	unassigned := map[geom.Pos]int{} // indices in Changes
	placed := run.Journal.OfFeatures()
	changes := placed.Changes()
	for _, c := range changes {
		unassigned[c.Pos] = len(p.Changes)
		p.Blocks[c.After.Block().Name()]++
		p.Changes = append(p.Changes, Change{Pos: triple(c.Pos), Before: c.Before.String(), After: c.After.String(), Settled: settled[c.Pos]})
	}
	p.addSites(placed.Writes, changes, unassigned)
	return p
}

// addSites gives each change to the first site that wrote what it became.
func (p *Placement) addSites(writes []trace.Write, changes []world.Change, unassigned map[geom.Pos]int) {
	var current *trace.Frame
	for _, w := range writes {
		i, changed := unassigned[w.Pos]
		if !changed || changes[i].After != w.After {
			continue
		}
		delete(unassigned, w.Pos)
		if site := outermostFeature(w.By); site != current {
			current = site
			p.Sites = append(p.Sites, Site{Origin: triple(site.Origin), Feature: nearestID(w.By), Blocks: Counts{}})
		}
		p.Changes[i].site = len(p.Sites) - 1
		p.Sites[len(p.Sites)-1].Blocks[w.After.Block().Name()]++
	}
}

// outermostFeature returns the outermost frame around f that is a feature, and not a placed feature.
func outermostFeature(f *trace.Frame) (feature *trace.Frame) {
	for ; f != nil; f = f.Parent {
		if _, isPlaced := f.Def.(*placement.Placed); !isPlaced || feature == nil {
			feature = f
		}
	}
	return feature
}

// nearestID returns the id of f's definition, or of the innermost one around it that has an id.
func nearestID(f *trace.Frame) string {
	for f.Def.Meta().ID() == "" && f.Parent != nil {
		f = f.Parent
	}
	return f.Def.Meta().ID()
}

// maxSites is how many sites the text shows.
const maxSites = 16

// Render returns a headline, the sites, and the totals for each block.
func (p Placement) Render(screen console.Screen) string {
	var text strings.Builder
	name := screen.Paint(console.Safe(p.ID), console.Bold)
	if len(p.Changes) == 0 {
		fmt.Fprintf(&text, "%s changed no block\n", name)
	} else {
		blocks := console.Plural(len(p.Changes), "block")
		sites := console.Plural(len(p.Sites), "site")
		fmt.Fprintf(&text, "%s changed %s at %s\n", name, blocks, sites)
		text.WriteString(p.renderSites(screen) + p.renderTotals(screen))
	}
	if p.Held != nil {
		fmt.Fprintf(&text, "\n%s\n", p.Held.Text(len(p.Changes)))
	}
	if len(p.Fleeting) > 0 {
		fmt.Fprintf(&text, "\n%s\n", FleetingText(p.Fleeting))
	}
	if p.FarWrites > 0 {
		writes := console.Plural(p.FarWrites, "write")
		fmt.Fprintf(&text, "\n%s fell outside the 3 by 3 chunks, where the game drops them\n", writes)
	}
	return text.String()
}

func (p Placement) renderSites(screen console.Screen) string {
	rows := [][]string{{"at", "feature", "blocks"}}
	showsHeld := p.Held != nil && p.Held.Blocks < len(p.Changes)
	if showsHeld {
		rows[0] = append(rows[0], "held in")
	}
	for _, site := range p.Sites[:min(len(p.Sites), maxSites)] {
		row := []string{posText(site.Origin), console.ShortID(site.Feature), site.Blocks.brief()}
		if showsHeld {
			row = append(row, fmt.Sprintf("%d of %d orders", *site.HeldIn, p.Held.Orders))
		}
		rows = append(rows, row)
	}
	text := screen.Table("llll", rows)
	if more := len(p.Sites) - maxSites; more > 0 {
		text += fmt.Sprintf("  … and %d more\n", more)
	}
	return text
}

func (p Placement) renderTotals(screen console.Screen) string {
	boxes := map[string]geom.Box{}
	for _, c := range p.Changes {
		id, _, _ := strings.Cut(c.After, "[")
		pos := geom.Pos{X: c.Pos[0], Y: c.Pos[1], Z: c.Pos[2]}
		if _, seen := boxes[id]; !seen {
			boxes[id] = geom.Between(pos, pos)
		}
		boxes[id] = boxes[id].Including(pos)
	}
	rows := [][]string{{"count", "block", "from", "to"}}
	for _, id := range p.Blocks.ranked() {
		from := posText(triple(boxes[id].Min))
		to := posText(triple(boxes[id].Max))
		rows = append(rows, []string{fmt.Sprint(p.Blocks[id]), console.Safe(id), from, to})
	}
	return screen.Table("rlll", rows)
}

// RenderChanges returns a line for each changed block.
func (p Placement) RenderChanges(screen console.Screen) string {
	if len(p.Changes) == 0 {
		return ""
	}
	rows := [][]string{{"at", "is now", "was"}}
	for _, c := range p.Changes {
		now := console.ShortID(c.After)
		if c.Settled != "" {
			now += " (will not last)"
		}
		rows = append(rows, []string{posText(c.Pos), now, console.ShortID(c.Before)})
	}
	return screen.Table("lll", rows)
}
