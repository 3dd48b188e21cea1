package material

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A Watch takes down what a Walker does to one block. It changes nothing that the walker does.
type Watch struct {
	Pos    geom.Pos
	Events []Event // oldest first
}

func (w *Watch) covers(p geom.Pos) bool { return w != nil && w.Pos == p }

// An Event is the building of a spire through a block, or one asking of the rule about it.
type Event struct {
	Cause Cause
	After block.State

	// Path leads from the dimension's rule down to the one that gave the block.
	// It is empty for a spire, and where no rule gave one.
	Path []Link
	// Part says which of its blocks an ore vein gave.
	Part VeinPart
}

// A Cause is what an Event was.
type Cause uint8

// The causes. The first four are answers of the rule.
const (
	NoRule    Cause = iota // the block stayed as it was
	BlockRule              // a rule of the type block
	Bands                  // a rule of the type bandlands
	Vein                   // a rule of the type ore_vein
	Pillar                 // of eroded badlands, which is built before the rule is asked
	Iceberg                // which is built after
)

// A VeinPart is one of the blocks of an ore vein, named as its field is. It is "" for other rules.
type VeinPart string

// The parts of a vein.
const (
	Ore    VeinPart = "ore_block"
	RawOre VeinPart = "raw_ore_block"
	Filler VeinPart = "filler_block"
)

// A Link is one rule on the way to a block.
type Link struct {
	Rule Rule
	Held Condition // its if_true; nil unless the rule is of the type condition
}

// A use is one place where a rule stands in a program. A named rule may have many.
type use struct {
	rule  Rule
	outer int32 // the use that holds it
}

// outermost is the outer use of the dimension's own rule.
const outermost = -1

// noteAnswer is given what run returned for the watched block.
func (w *Walker) noteAnswer(state block.State, giver *instruction) {
	event := Event{Cause: NoRule, After: w.draft.Block(w.at)}
	if giver != nil {
		event = Event{Cause: BlockRule, After: state, Path: w.pathTo(giver)}
		switch giver.answer.(type) {
		case *bands:
			event.Cause = Bands
		case *vein:
			event.Cause = Vein
			event.Part = w.veinPart
		}
	}
	w.Watch.Events = append(w.Watch.Events, event)
}

// pathTo returns the rules around an instruction, outermost first. If the instruction
// was reached, then all their conditions held, even those that folding took out.
func (p *Program) pathTo(in *instruction) (path []Link) {
	for i := in.use; i != outermost; i = p.uses[i].outer {
		link := Link{Rule: p.uses[i].rule}
		if rule, ok := link.Rule.(*conditional); ok {
			link.Held = rule.IfTrue
		}
		path = append(path, link)
	}
	slices.Reverse(path)
	return path
}
