package trace

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

// A Kind says what a Node is.
type Kind string

// The kinds of node. Those up to Provider have others inside them.
const (
	PlacedFeature Kind = "placed_feature"
	Feature       Kind = "feature"
	Modifier      Kind = "modifier"
	Predicate     Kind = "predicate"
	Rule          Kind = "rule"
	Provider      Kind = "provider"
	Draw          Kind = "draw"
	Read          Kind = "read"
	Written       Kind = "write"
	FarWrite      Kind = "far_write"
	Height        Kind = "height"
	Biome         Kind = "biome"
	Query         Kind = "query"
	Effect        Kind = "effect"
	Note          Kind = "note"
	Failure       Kind = "failure"
)

var allKinds = []Kind{
	PlacedFeature, Feature, Modifier, Predicate, Rule, Provider,
	Draw, Read, Written, FarWrite, Height, Biome, Query, Effect, Note, Failure,
}

// A Point is a position as JSON has it: x, y, z.
type Point [3]int32

// PointOf returns p as a Point.
func PointOf(p geom.Pos) Point { return Point{p.X, p.Y, p.Z} }

// Pos is the reverse of PointOf.
func (p Point) Pos() geom.Pos { return geom.Pos{X: p[0], Y: p[1], Z: p[2]} }

// String gives p as flags take it.
func (p Point) String() string { return fmt.Sprintf("%d,%d,%d", p[0], p[1], p[2]) }

// A Node is one event of a trace, with those that happened inside it. What does
// not apply to its kind is left zero, as is whatever an imported trace left out.
type Node struct {
	Kind  Kind `json:"kind"`
	Depth int  `json:"depth,omitzero"`
	// Name is a definition's type, a draw's method, a heightmap, a biome, a query,
	// an effect, a note's reason or a failure's message.
	Name   string  `json:"name,omitzero"`
	ID     string  `json:"id,omitzero"` // of a named definition, or of an effect's subject
	Pos    *Point  `json:"pos,omitzero"`
	Out    []Point `json:"out,omitzero"` // what a modifier gave
	State  string  `json:"state,omitzero"`
	Before string  `json:"before,omitzero"`
	Flags  *int32  `json:"flags,omitzero"`
	Bound  *int32  `json:"bound,omitzero"`
	Value  Value   `json:"value,omitzero"`
	Result *bool   `json:"result,omitzero"` // nil if a failure or the cut came first
	Level  bool    `json:"level,omitzero"`  // drawn from the region's second stream
	Step   *int32  `json:"step,omitzero"`   // of an outermost feature
	Index  *int32  `json:"index,omitzero"`  // in that step, or of a modifier in its chain

	Number   int              `json:"-"` // its place in Trace.Nodes
	Parent   *Node            `json:"-"`
	Children []*Node          `json:"-"`
	Def      codec.Definition `json:"-"` // nil in an imported trace
}

// title is the node's ID if it is a named definition, else its Name.
func (n *Node) title() string {
	if n.Kind == Effect {
		return n.Name
	}
	return cmp.Or(n.ID, n.Name)
}

// Inside visits all that happened inside n, in order.
func (n *Node) Inside() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(n.Children, yield) }
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, n := range nodes {
		if !yield(n) || !walk(n.Children, yield) {
			return false
		}
	}
	return true
}

// Path names what n happened inside of, outermost first. An inline placed
// feature has no name, and is left out.
func (n *Node) Path() (titles []string) {
	for p := n.Parent; p != nil; p = p.Parent {
		if p.Kind != PlacedFeature || p.ID != "" {
			titles = append(titles, p.title())
		}
	}
	slices.Reverse(titles)
	return slices.Compact(titles)
}

// A Trace is the tree of what happened in a run.
type Trace struct {
	Roots   []*Node
	Nodes   []*Node // all of them, in the order in which they began
	Dropped int64   // events of the engine that came after the limit
	// Holds lists the kinds that were recorded. It is nil if all were.
	Holds []Kind
}

// add hangs n from parent, which may be nil.
func (t *Trace) add(n, parent *Node) {
	n.Number = len(t.Nodes)
	n.Parent = parent
	t.Nodes = append(t.Nodes, n)
	if parent == nil {
		n.Depth = 0
		t.Roots = append(t.Roots, n)
	} else {
		n.Depth = parent.Depth + 1
		parent.Children = append(parent.Children, n)
	}
}

// Tree returns the log as a tree. It is built once, so call it after the run.
func (l *Log) Tree() *Trace {
	if l.tree != nil {
		return l.tree
	}
	l.tree = &Trace{Dropped: l.Dropped}
	var open *Node
	var root *world.Event
	for i := range l.Events {
		switch e := &l.Events[i]; e.Kind {
		case world.OnRoot:
			open, root = nil, e
		case world.OnBegin, world.OnBeginModifier, world.OnBeginTest:
			n := opening(e)
			if open == nil && root != nil {
				n.Step, n.Index = &root.Step, &root.Index
			}
			l.tree.add(n, open)
			open = n
		case world.OnEmit:
			open.Out = append(open.Out, PointOf(e.Pos))
		case world.OnEnd, world.OnEndModifier, world.OnEndTest:
			open.close(e)
			open = open.Parent
		default:
			l.tree.add(Leaf(e), open)
		}
	}
	return l.tree
}

func opening(e *world.Event) *Node {
	meta := e.Def.Meta()
	n := &Node{Kind: Feature, Name: meta.Type().Name, ID: cmp.Or(meta.ID(), meta.Label()), Pos: new(PointOf(e.Pos)), Def: e.Def}
	switch meta.Type().Family {
	case placement.PlacedFeatures:
		n.Kind = PlacedFeature
	case placement.Modifiers:
		n.Kind = Modifier
		n.Index = new(e.Index)
		n.Out = []Point{}
	case predicate.Predicates:
		n.Kind = Predicate
	case predicate.Rules:
		n.Kind = Rule
	case state.Providers:
		n.Kind = Provider
	}
	return n
}

func (n *Node) close(e *world.Event) {
	n.Result = new(e.OK || len(n.Out) > 0)
	switch {
	case n.Kind == Rule || n.Kind == Provider && e.OK:
		n.State = e.State.String()
	case n.Kind == Predicate && len(n.Children) == 1 && n.Children[0].Kind == Read:
		n.State = n.Children[0].State
	}
}

// Leaf returns the node for an event that has none inside it.
func Leaf(e *world.Event) *Node {
	n := &Node{Kind: Kind(e.Kind.String()), Name: e.Text, Pos: new(PointOf(e.Pos))}
	switch e.Kind {
	case world.OnDraw:
		n.Name = e.Draw.Kind.String()
		n.Pos = nil
		n.Value = drawn(e.Draw)
		n.Level = e.Text != ""
		if e.Draw.Bound != 0 {
			n.Bound = new(e.Draw.Bound)
		}
	case world.OnRead:
		n.State = e.State.String()
	case world.OnWrite:
		n.State = e.State.String()
		n.Before = e.Before.String()
		n.Flags = new(int32(e.Flags))
		n.Result = new(e.OK)
	case world.OnFarWrite:
		n.State = e.State.String()
		n.Flags = new(int32(e.Flags))
	case world.OnHeight:
		n.Name = e.Heightmap.String()
		n.Value = Value(fmt.Sprint(e.Value))
	case world.OnBiome:
		n.Name = e.Biome.String()
	case world.OnQuery:
		n.Value = Value(fmt.Sprint(e.Value))
		if e.Text == world.QueryMinY || e.Text == world.QueryMaxY || e.Text == world.QueryExtent {
			n.Pos = nil
		}
	case world.OnEffect:
		n.ID = e.Subject
	case world.OnNote:
		if e.OK {
			n.State = e.State.String()
		}
	case world.OnFailure:
		n.Name = e.Err.Error()
		n.Pos = nil
	}
	return n
}

func drawn(d random.Draw) Value {
	switch d.Kind {
	case random.IntDraw:
		return Value(strconv.FormatInt(d.Int, 10))
	case random.LongDraw:
		return Value(`"` + strconv.FormatInt(d.Int, 10) + `"`)
	case random.BoolDraw:
		return Value(strconv.FormatBool(d.Int != 0))
	case random.FloatDraw:
		return Value(strconv.FormatFloat(d.Float, 'g', -1, 32))
	}
	return Value(strconv.FormatFloat(d.Float, 'g', -1, 64))
}
