package story

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/worldgen/material"
)

// Branch gives the step in words: a line with the stage and the change, and the reasons
// beneath it. All of its text is safe to print.
func (s Step) Branch(screen console.Screen) console.Branch {
	change := outline.Short(s.After)
	if s.Before == s.After {
		change = "stays " + change
	} else if s.Before != "" {
		change = outline.Short(s.Before) + " → " + change
	}
	branch := console.Branch{Text: screen.Paint(s.Stage, console.Cyan) + "  " + change}
	for _, line := range s.reasons(screen) {
		branch.Branches = append(branch.Branches, console.Branch{Text: line})
	}
	return branch
}

func (s Step) reasons(screen console.Screen) []string {
	lines := s.carverLines()
	switch s.Cause {
	case Outside:
		return []string{"the generator makes nothing at this height"}
	case FlatLayer:
		return []string{s.Layer.words()}
	case Solid:
		return []string{fmt.Sprintf("final_density is %.4g; above 0 there is rock", *s.Density)}
	case Pillar:
		return []string{"it is in a pillar, which the game builds in eroded_badlands before it asks the material rule"}
	case Iceberg:
		return []string{"it is in an iceberg, which the game builds in frozen oceans after it asks the material rule"}
	case Resisted:
		return append(lines, "but no carver cuts a block in #uncarvable")
	case Bared:
		lines = append(lines, "that cut through grass and left this dirt bare, so the material rule is asked again")
		if s.UnderFluid {
			lines = append(lines, "the carver left a fluid over it, which a water condition with an offset of -1 does not notice")
		}
		return append(lines, s.ruleLines(screen)...)
	case ByRule, NoRule:
		return s.ruleLines(screen)
	}
	if s.Density != nil {
		lines = append(lines, fmt.Sprintf("final_density is %.4g; at 0 or below there is open space", *s.Density))
	}
	return append(lines, s.floodingLines()...)
}

func (l *Layer) words() string {
	words := fmt.Sprintf("it is in layers[%d] of the superflat world", l.Index)
	if l.Late {
		words += fmt.Sprintf(", whose %s does not block motion, and so is placed after the features", outline.Short(l.Block))
	}
	return words
}

func (s Step) floodingLines() []string {
	switch {
	case s.Sea != nil:
		return []string{"no aquifer decides here, and the sea has " + s.Sea.words() + s.Sea.shortOf(s.After)}
	case s.Aquifer != nil && s.Aquifer.Fluid != nil:
		return []string{"the nearest aquifer is " + s.Aquifer.words() + s.Aquifer.shortOf(s.After)}
	case s.Aquifer != nil:
		return []string{"the nearest aquifer is " + s.Aquifer.words()}
	}
	return []string{
		"but a wall is kept here, between two aquifers that differ",
		"one is " + s.Between[0].words(),
		"the other is " + s.Between[1].words(),
	}
}

func (f *Fluid) words() string {
	return fmt.Sprintf("%s up to y %d", outline.Short(BlockOf(f.State)), int64(f.Level)-1)
}

// shortOf ends a sentence about a fluid that did not reach a block.
func (f *Fluid) shortOf(after string) string {
	if after == f.State {
		return ""
	}
	return " only"
}

// BlockOf returns the id in a block state's text, without the properties.
func BlockOf(state string) string {
	name, _, _ := strings.Cut(state, "[")
	return name
}

func (a *Aquifer) words() string {
	if a.Fluid == nil {
		return fmt.Sprintf("centred at %v, and is dry", a.Centre)
	}
	return fmt.Sprintf("centred at %v, and has %s", a.Centre, a.Fluid.words())
}

var veinWords = map[material.VeinPart]string{
	material.Ore:    "its ore",
	material.RawOre: "its raw ore",
	material.Filler: "its filler",
}

func (s Step) ruleLines(screen console.Screen) (lines []string) {
	if len(s.Rules) == 0 {
		return []string{"no material rule gives a block here"}
	}
	for _, rule := range s.Rules {
		if rule.ID != "" {
			lines = append(lines, "in the rule "+screen.Paint(outline.Short(rule.ID), console.Bold))
		}
		if rule.Held != nil {
			name := outline.Short(cmp.Or(rule.Held.ID, rule.Held.Type))
			lines = append(lines, console.Safe(rule.Held.Words)+screen.Paint("  ("+name+")", console.Faint))
		}
	}
	last := s.Rules[len(s.Rules)-1]
	answer := "so the rule gives " + outline.Short(s.After)
	switch {
	case s.VeinPart != "":
		answer = fmt.Sprintf("a large ore vein passes here, and %s is %s", veinWords[s.VeinPart], outline.Short(s.After))
	case last.Type == "bandlands":
		answer = "the band of the badlands at this height is " + outline.Short(s.After)
	}
	if last.Source != "" {
		// The id of the rule has said which folder the file is in.
		answer += screen.Paint("  ("+console.Safe(filepath.Base(last.Source))+")", console.Faint)
	}
	return append(lines, answer)
}

func (s Step) carverLines() (lines []string) {
	const mostShown = 4
	subject := "it"
	if s.Cause == Bared {
		subject = "the block above"
	}
	for i, c := range s.Carvers {
		if i == mostShown {
			return append(lines, "and in "+console.Plural(len(s.Carvers)-i, "more path"))
		}
		name := "the carver " + outline.Short(c.ID)
		if c.ID == "" {
			name = "an inline " + c.Type + " carver"
		}
		lines = append(lines, fmt.Sprintf("%s is in a %s of %s, which began at %v in chunk %d,%d",
			subject, c.Shape, name, c.Origin, c.Chunk[0], c.Chunk[1]))
	}
	return lines
}
