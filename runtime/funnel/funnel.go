// Package funnel follows positions through placed features, and says where they
// were lost and why. Its memory does not grow with the number of chunks.
package funnel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/outline"
	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// A Funnel is what became of the positions of one or more outermost features.
type Funnel struct {
	Features []*Feature `json:"features"` // in the order in which they first ran
	// Rejections holds the first 4,096 positions that came to nothing.
	Rejections []Rejection `json:"rejections"`
}

const maxRejections = 1 << 12

// A Feature is the funnel of one outermost feature, over all its runs.
type Feature struct {
	Name      string   `json:"name"`
	Chunks    int64    `json:"chunks"`   // how often it ran
	Attempts  int64    `json:"attempts"` // positions that passed every outermost modifier
	Blocks    int64    `json:"blocks"`   // the positions that each run changed, summed
	FarWrites int64    `json:"far_writes"`
	Stages    []*Stage `json:"stages"`
	Warnings  []string `json:"warnings"`
	Verdict   string   `json:"verdict"`
}

// A Stage is a modifier, a feature, or a placed feature inside a feature.
type Stage struct {
	Kind  trace.Kind `json:"kind"`
	Type  string     `json:"type"`
	ID    string     `json:"id,omitzero"`
	Label string     `json:"label"` // such as "count 8"
	In    int64      `json:"in"`
	// Out counts the positions that a modifier gave, or at which a feature changed a block.
	Out     int64    `json:"out"`
	Blocks  int64    `json:"blocks,omitzero"`
	Detail  string   `json:"detail,omitzero"`
	Reasons []Reason `json:"reasons,omitzero"` // why positions came to nothing, commonest first
	Notes   []Reason `json:"notes,omitzero"`   // what else a feature held back from, block by block
	Stages  []*Stage `json:"stages,omitzero"`

	Def codec.Definition `json:"-"`
}

// A Reason is one cause of loss.
type Reason struct {
	Text  string   `json:"text"`
	Count int64    `json:"count"`
	Y     [2]int32 `json:"y"`              // the lowest and highest place looked at
	Found []Found  `json:"found,omitzero"` // what was there, commonest first

	ground bool // Found is what the positions stood on
	luck   bool // nothing but chance is to blame
}

// Found counts a block or a biome that was in the way.
type Found struct {
	ID    string `json:"id"`
	Count int64  `json:"count"`
}

// A Rejection is one position that a stage dropped, or at which it placed nothing.
type Rejection struct {
	Pos     trace.Point `json:"pos"`
	Feature string      `json:"feature"` // the outermost
	Stage   string      `json:"stage"`   // its Label
	Reason  string      `json:"reason"`
}

// Funnel sums up what has been seen so far.
func (r *Recorder) Funnel() *Funnel {
	f := &Funnel{Features: []*Feature{}, Rejections: make([]Rejection, len(r.rejections))}
	for _, root := range r.roots {
		f.Features = append(f.Features, r.feature(root))
	}
	for i, lost := range r.rejections {
		reason := lost.cause.text(lost.at.def) + prefixed("; found ", outline.Short(lost.found))
		f.Rejections[i] = Rejection{trace.PointOf(lost.pos), lost.root.name, label(lost.at.def), reason}
	}
	return f
}

func (r *Recorder) feature(root *root) *Feature {
	top := root.stage()
	f := &Feature{Name: root.name, Chunks: root.in, Attempts: root.origins.count, Blocks: root.blocks, FarWrites: root.far.count, Stages: top.Stages}
	if top.Kind == trace.Feature {
		f.Stages = []*Stage{top}
	}
	f.Stages = append([]*Stage{}, f.Stages...) // never null in JSON
	f.Warnings = r.warnings(root)
	f.Verdict = verdict(f, root.failure)
	return f
}

func (t *tally) stage() *Stage {
	meta := t.def.Meta()
	s := &Stage{
		Def: t.def, Kind: trace.Feature, Type: meta.Type().Name, ID: meta.ID(), Label: label(t.def), In: t.in, Out: t.out, Blocks: t.blocks,
		Detail: t.detail(), Reasons: t.reasons.ranked(t.def), Notes: t.notes.ranked(t.def),
	}
	switch meta.Type().Family {
	case placement.Modifiers:
		s.Kind = trace.Modifier
	case placement.PlacedFeatures:
		s.Kind = trace.PlacedFeature
	}
	children := slices.Clone(t.children)
	if s.Kind == trace.Feature && len(children) > 1 { // as its file lists them, not as chance met them
		listed := codec.Children(t.def)
		place := func(t *tally) int {
			return slices.IndexFunc(listed, func(c codec.Child) bool { return c.Definition == t.def })
		}
		slices.SortStableFunc(children, func(a, b *tally) int { return cmp.Compare(place(a), place(b)) })
	}
	for _, child := range children {
		s.Stages = append(s.Stages, child.stage())
	}
	if len(children) > 0 && strings.HasSuffix(s.Type, "selector") {
		s.Stages = append(s.Stages, t.neverPicked()...)
	}
	return s
}

// neverPicked returns an empty stage for each candidate of a selector that had no turn.
func (t *tally) neverPicked() (stages []*Stage) {
	for _, c := range codec.Children(t.def) {
		placed, ok := c.Definition.(*placement.Placed)
		if !ok || slices.ContainsFunc(t.children, func(t *tally) bool { return t.def == c.Definition }) {
			continue
		}
		s := (&tally{def: placed}).stage()
		if s.Detail = "never picked"; s.ID == "" {
			s.Label = label(placed.Feature)
		}
		stages = append(stages, s)
	}
	return stages
}

// detail says where a modifier's positions went, or where it looked.
func (t *tally) detail() string {
	switch {
	case t.movedY:
		return "y " + t.y.String()
	case t.biome != "" && len(t.reasons) == 0:
		return fmt.Sprintf("%s at y %v", outline.Short(t.biome), t.y)
	}
	return ""
}

// labelFields names, by type, the field whose value goes in a stage's label.
var labelFields = map[string]string{
	"count": "count", "count_on_every_layer": "count", "rarity_filter": "chance", "random_chance": "chance",
	"surface_water_depth_filter": "max_water_depth", "simple_block": "to_place",
}

func label(def codec.Definition) string {
	const longest = 24
	meta := def.Meta()
	name := meta.Type().Name
	switch field := labelFields[name]; {
	case meta.Label() != "" || meta.ID() != "":
		return outline.Short(meta.Title())
	case name == "block_predicate_filter":
		return label(child(def, "predicate"))
	case field != "":
		if value := outline.Value(outline.Field(def, field)); len(value) <= longest {
			return name + " " + value
		}
	}
	return name
}

func child(def codec.Definition, field string) codec.Definition {
	return outline.Field(def, field).Value.(codec.Definition)
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// A span is the least and the most of some numbers. The zero span holds none.
type span struct {
	low, high int32
	any       bool
}

func (s *span) add(n int32) {
	if !s.any {
		*s = span{n, n, true}
	}
	s.low, s.high = min(s.low, n), max(s.high, n)
}

func (s span) String() string {
	if s.low == s.high {
		return fmt.Sprint(s.low)
	}
	return fmt.Sprintf("%d..%d", s.low, s.high)
}

// names lists what was found: "stone", "stone and dirt", "stone, dirt and 3 more".
func (r Reason) names() string {
	const most = 3
	var names []string
	for _, f := range r.Found {
		names = append(names, outline.Short(f.ID))
	}
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprint(len(names)-most+1, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
