package explain

import (
	"fmt"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/survival"
)

// text puts into words a cause of loss at a stage.
func (c cause) text(stage codec.Definition) string {
	text := c.phrase
	if c.predicate != nil {
		text = c.predicateText()
	} else if m, ok := stage.(placement.Modifier); ok && text == "" {
		text = placement.DropReason(m)
	}
	if c.atStart {
		text = "the scan's start " + text
	}
	return outline.Short(text)
}

// predicateText says what the predicate that decided asks for.
func (c cause) predicateText() string {
	verb := "needs "
	if c.held {
		verb = "must not have "
	}
	p, ok := c.predicate.(predicate.Predicate)
	if !ok {
		return verb + c.predicate.Meta().Title()
	}
	supported := predicate.TraitsOf(p).Supports
	if supported == nil || c.held {
		return verb + predicate.Wants(p)
	}
	need, _ := survival.Needs(*supported)
	text := supported.Block().Name() + " needs " + need
	if c.light.asked {
		text += fmt.Sprint("; the light is ", c.light.level)
	}
	return text
}

// withFound ends a reason with what was found, if anything was.
func withFound(reason, found string) string {
	if found == "" {
		return reason
	}
	return reason + "; found " + found
}

// sentence gives the reason with what was found, and where.
func (r Reason) sentence() string {
	if len(r.Found) == 0 {
		return r.Text
	}
	return fmt.Sprintf("%s; found %s at y %v", r.Text, r.foundNames(), r.span())
}

// brief is sentence without the y, unless it is a biome that was found there.
func (r Reason) brief() string {
	if r.kind == wrongBiome {
		return r.sentence()
	}
	return withFound(r.Text, r.foundNames())
}

func (r Reason) span() span { return span{low: r.Y[0], high: r.Y[1], filled: true} }

// foundNames lists what was found: "stone", "stone and dirt", "stone, dirt and 3 more".
func (r Reason) foundNames() string {
	var names []string
	for _, f := range r.Found {
		names = append(names, outline.Short(f.ID))
	}
	return console.Listed(names, 3)
}
