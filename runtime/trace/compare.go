package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/worldgen/resource"
)

// A Comparison is two traces, followed to the first event in which they differ.
type Comparison struct {
	Same    bool   `json:"same"`
	Cut     bool   `json:"cut"`     // one was cut before they could differ
	Kinds   []Kind `json:"kinds"`   // those that were compared
	Matched int    `json:"matched"` // the events that agree
	// Key is what differs in the next, or "end" if one trace has no more.
	Key  string   `json:"key,omitzero"`
	A    *Node    `json:"a,omitzero"`
	B    *Node    `json:"b,omitzero"`
	Path []string `json:"path,omitzero"` // what that happened inside of

	lead []*Node // the last few that agree
}

// Compare looks only at the kinds that both traces hold, and in each pair of
// events only at the keys that both have. So one may be another implementation's
// bare list of draws, or of writes.
func Compare(a, b *Trace) (Comparison, error) {
	c := Comparison{Kinds: slices.DeleteFunc(slices.Clone(allKinds), func(k Kind) bool { return !a.holds(k) || !b.holds(k) })}
	if len(c.Kinds) == 0 {
		return c, errors.New("the traces hold no kind of event in common")
	}
	left, right := a.only(c.Kinds), b.only(c.Kinds)
	for ; c.Matched < min(len(left), len(right)); c.Matched++ {
		c.Key = differingKey(left[c.Matched], right[c.Matched])
		if c.Key != "" {
			break
		}
	}
	c.Cut = c.Matched == len(left) && a.Dropped > 0 || c.Matched == len(right) && b.Dropped > 0
	c.Same = c.Cut || c.Matched == max(len(left), len(right))
	if c.Same {
		return c, nil
	}
	if c.Key == "" {
		c.Key = "end"
	}
	if c.Matched < len(right) {
		c.B = right[c.Matched]
		c.Path = right[c.Matched].Path()
	}
	if c.Matched < len(left) {
		c.A = left[c.Matched]
		if c.A.Parent != nil {
			c.Path = c.A.Path()
		}
	}
	const context = 3
	c.lead = left[max(c.Matched-context, 0):c.Matched]
	return c, nil
}

func (t *Trace) holds(k Kind) bool { return t.Holds == nil || slices.Contains(t.Holds, k) }

func (t *Trace) only(kinds []Kind) []*Node {
	return slices.DeleteFunc(slices.Clone(t.Nodes), func(n *Node) bool { return !slices.Contains(kinds, n.Kind) })
}

// differingKey looks at what a container came to only if all inside it agrees.
// Otherwise the difference inside is nearer to the cause.
func differingKey(a, b *Node) string {
	settled := func() bool { return len(a.Children) == 0 || len(b.Children) == 0 || sameInside(a, b) }
	switch {
	case a.Kind != b.Kind:
		return "kind"
	case a.Kind != Failure && textsDiffer(a.Name, b.Name):
		return "name"
	case differ(a.Pos, b.Pos):
		return "pos"
	case differ(a.Bound, b.Bound):
		return "bound"
	case a.Value != "" && b.Value != "" && !sameValue(cmp.Or(a.Name, b.Name), a.Value, b.Value):
		return "value"
	case statesDiffer(a.State, b.State) && settled():
		return "state"
	case statesDiffer(a.Before, b.Before):
		return "before"
	case differ(a.Flags, b.Flags):
		return "flags"
	case a.Out != nil && b.Out != nil && !slices.Equal(a.Out, b.Out) && settled():
		return "out"
	case differ(a.Result, b.Result) && settled():
		return "result"
	}
	return ""
}

func sameInside(a, b *Node) bool {
	return slices.EqualFunc(a.Children, b.Children, func(a, b *Node) bool { return differingKey(a, b) == "" && sameInside(a, b) })
}

func differ[T comparable](a, b *T) bool { return a != nil && b != nil && *a != *b }

func textsDiffer(a, b string) bool {
	return a != "" && b != "" && resource.Short(a) != resource.Short(b)
}

// statesDiffer lets either side leave out properties, or give them in any order.
func statesDiffer(a, b string) bool {
	if a == b {
		return false
	}
	nameA, propertiesA := splitState(a)
	nameB, propertiesB := splitState(b)
	return textsDiffer(nameA, nameB) || !includes(propertiesA, propertiesB) && !includes(propertiesB, propertiesA)
}

// Render says that the traces agree, or shows where they part. The names are theirs.
func (c Comparison) Render(screen console.Screen, nameA, nameB string) string {
	scope := ""
	if len(c.Kinds) < len(allKinds) {
		scope = " (comparing " + listKinds(c.Kinds) + ")"
	}
	events := console.Plural(c.Matched, "event")
	if c.Same {
		return fmt.Sprintf("The traces agree in %s%s%s.\n", events, scope, either(c.Cut, ", and then one was cut", ""))
	}
	var text strings.Builder
	what := either(c.Key == "end", "one ends", "the "+c.Key+" differs")
	fmt.Fprintln(&text, screen.Paint(fmt.Sprintf("After %s in common%s, %s.", events, scope, what), console.Bold))
	if len(c.Path) > 0 {
		fmt.Fprintln(&text, "in", outline.Short(strings.Join(c.Path, " > ")))
	}
	nameA, nameB = console.Safe(nameA), console.Safe(nameB)
	width := max(console.Width(nameA), console.Width(nameB), len("both"))
	row := func(name string, style console.Style, n *Node) {
		line := "no more events"
		if n != nil {
			line = n.Line(screen)
		}
		fmt.Fprintf(&text, "  %s  %s\n", screen.Paint(console.PadRight(name, width), style), line)
	}
	for _, n := range c.lead {
		row("both", console.Faint, n)
	}
	row(nameA, console.Green, c.A)
	row(nameB, console.Red, c.B)
	return text.String()
}
