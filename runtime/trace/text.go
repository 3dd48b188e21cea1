package trace

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
)

// A View says how much of a tree to print. Zero means no limit.
type View struct {
	Depth  int    // the levels to show below each root
	Width  int    // the events to show directly inside any one
	Filter Filter // if not nil, only what it matches is shown, with what that is inside of
}

// Glance is the view that suits a first look.
func Glance() View { return View{Depth: 3, Width: 24} }

// Render draws the trace, and says if it was cut.
func (t *Trace) Render(screen console.Screen, view View) string {
	text := RenderNodes(t.Roots, screen, view)
	if text == "" {
		text = "no events\n"
	}
	if t.Dropped > 0 {
		text += screen.Paint(fmt.Sprintf("The trace was cut here, at its limit; %d more events followed.", t.Dropped), console.Yellow) + "\n"
	}
	return text
}

// RenderNodes draws some nodes, with what is inside them.
func RenderNodes(nodes []*Node, screen console.Screen, view View) string {
	return screen.Tree(printer{screen, view}.branches(nodes, 0)...)
}

type printer struct {
	console.Screen
	View
}

func (p printer) branches(nodes []*Node, depth int) (branches []console.Branch) {
	for i, n := range nodes {
		if p.Filter != nil && walk(nodes[i:i+1], func(n *Node) bool { return !p.Filter.Matches(n) }) {
			continue
		}
		if p.Width > 0 && len(branches) == p.Width {
			return append(branches, console.Branch{Text: p.Paint("… then "+p.census(nodes[i:]), console.Faint)})
		}
		b := console.Branch{Text: n.Line(p.Screen)}
		if p.Depth == 0 || depth < p.Depth {
			b.Branches = p.branches(n.Children, depth+1)
		} else if inside := p.census(n.Children); inside != "" {
			b.Text += p.Paint("  … "+inside, console.Faint)
		}
		branches = append(branches, b)
	}
	return branches
}

// census counts what is not shown: "12 draws, 57 writes".
func (p printer) census(nodes []*Node) string {
	counts := map[Kind]int{}
	walk(nodes, func(n *Node) bool {
		if p.Filter == nil || p.Filter.Matches(n) {
			counts[n.Kind]++
		}
		return true
	})
	var parts []string
	for _, kind := range allKinds {
		if n := counts[kind]; n > 0 {
			parts = append(parts, strings.Replace(console.Plural(n, string(kind)), "querys", "queries", 1))
		}
	}
	return strings.Join(parts, ", ")
}

var leafStyles = map[Kind]console.Style{
	Draw: console.Magenta, Written: console.Green, FarWrite: console.Red, Note: console.Yellow, Failure: console.Red,
}

// Line describes n on one line.
func (n *Node) Line(screen console.Screen) string {
	var words []string
	add := func(text string, styles ...console.Style) {
		if text != "" {
			words = append(words, screen.Paint(outline.Short(text), styles...))
		}
	}
	switch n.Kind {
	case PlacedFeature, Feature, Modifier, Predicate, Rule, Provider:
		add(n.Name, console.Cyan)
		add(n.ID, console.Bold)
		add(n.where())
		if outcome := n.outcome(); n.Result == nil {
			add("unfinished", console.Faint)
		} else if *n.Result {
			add("→ "+outcome, console.Green)
		} else {
			add("→ "+outcome, console.Red)
		}
	default:
		style, bright := leafStyles[n.Kind]
		if !bright {
			style = console.Faint
		}
		add(string(n.Kind), style)
		for _, fact := range n.facts() {
			add(fact)
		}
	}
	return strings.Join(words, " ")
}

func (n *Node) where() string {
	switch {
	case n.Pos == nil:
		return ""
	case n.Kind == Height:
		return fmt.Sprintf("at %d,%d", n.Pos[0], n.Pos[2])
	}
	return "at " + n.Pos.String()
}

func (n *Node) outcome() string {
	ok := n.Result != nil && *n.Result
	switch {
	case n.Kind == Modifier && len(n.Out) > 1:
		return console.Plural(len(n.Out), "position")
	case n.Kind == Modifier && len(n.Out) == 1 && (n.Pos == nil || n.Out[0] != *n.Pos):
		return n.Out[0].String()
	case n.Kind == Modifier:
		return either(ok, "kept", "dropped")
	case n.Kind == Provider:
		return either(ok, n.State, "nothing")
	case n.Kind == Predicate || n.Kind == Rule:
		return fmt.Sprint(ok, prefixed(", saw ", n.State))
	}
	return either(ok, "placed", "not placed")
}

func (n *Node) facts() []string {
	switch n.Kind {
	case Draw:
		call := n.Name + "()"
		if n.Bound != nil {
			call = fmt.Sprintf("%s(%d)", n.Name, *n.Bound)
		}
		return []string{call, prefixed("= ", n.Value.String()), either(n.Level, "from the level stream", "")}
	case Written, FarWrite:
		facts := []string{n.State, n.where(), prefixed("over ", n.Before)}
		if n.Flags != nil {
			facts = append(facts, fmt.Sprintf("(flags %d)", *n.Flags))
		}
		return append(facts, either(n.Result != nil && !*n.Result, "rejected", ""))
	case Note:
		return []string{n.Name + prefixed("; found ", n.State), n.where()}
	}
	return []string{n.Name, n.ID, n.State, n.where(), prefixed("= ", n.Value.String())}
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// prefixed returns "" for an empty text.
func prefixed(prefix, text string) string { return either(text == "", "", prefix+text) }
