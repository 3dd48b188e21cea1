package check

import (
	"cmp"
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/runtime/outline"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/survival"
)

// This file finds blocks that cannot survive from the definitions alone. That reaches what
// trial runs do not, such as a lantern that waits for the leaves of another feature's tree.

// checkFooting reports a leaf whose first block cannot rest on what its modifiers have made sure is beside it.
func (s *subject) checkFooting() {
	for _, l := range s.flow.Leaves {
		if l.Unknown || s.blame(l.Path...) == nil {
			continue
		}
		var doomed []block.State
		var where string
		for _, state := range l.Traits.Foot {
			if text, lost := s.cannotRest(l, state); lost && !s.isMarker(state) {
				doomed = append(doomed, state)
				where = cmp.Or(where, text)
			}
		}
		// A mix that several placed features share may hold something for each one's ground.
		isMix := len(doomed) < len(l.Traits.Foot) && s.isShared(l)
		if len(doomed) > 0 && !isMix {
			s.reportFooting(l, doomed[0], where)
		}
	}
}

// cannotRest reports whether a state survives at none of a leaf's positions, and says what it finds there.
func (s *subject) cannotRest(l lint.Leaf, state block.State) (where string, lost bool) {
	if !isFragile(state) {
		return "", false
	}
	if survival.IsFaceless(state) {
		return "", true
	}
	_, side := survival.Needs(state)
	supports, known := s.statesAt(l.Positions, side.Step())
	if !known || len(supports) == 0 || survival.MayRestOn(s.registry.Rules(), state, supports) {
		return "", false
	}
	return ", but " + placeText(side, supportText(supports)), true
}

// statesAt returns the states that there may be at an offset from some positions, if anything is known of that.
func (s *subject) statesAt(p lint.Positions, offset geom.Pos) (states []block.State, known bool) {
	var conditions []condition
	for _, fact := range p.Facts {
		if fact.Laid != nil && fact.Offset == offset {
			return statesWrittenBy(fact.Laid), state.Choices(fact.Laid) != nil
		}
		if fact.Holds == nil || predicate.TraitsOf(fact.Holds).Solid { // what is solid is only roughly known
			continue
		}
		for _, c := range s.conditionsOf(fact.Holds) {
			if c.offset.Add(fact.Offset) == offset {
				conditions = append(conditions, condition{offset, c.admits})
			}
		}
	}
	if footing := p.Footing; footing.Known && offset.X == 0 && offset.Z == 0 && footing.Above+offset.Y >= 0 {
		isFree := func(state block.State) bool { return !s.isGround(footing.Heightmap, state) }
		if offset.Y > 0 && seesTrees(footing.Heightmap) && len(conditions) == 0 {
			isFree = block.State.IsAir // whatever hangs there would hang from something that the heightmap stops at
		}
		conditions = append(conditions, condition{offset, isFree})
	}
	if len(conditions) == 0 {
		return nil, false
	}
	return statesMeeting(conditions, offset), true
}

// isShared reports whether several files name a leaf's feature, or something between it and its modifiers.
func (s *subject) isShared(l lint.Leaf) bool {
	return slices.ContainsFunc(l.Path[1:], func(def codec.Definition) bool {
		file := s.fileOf(def)
		return def.Meta().ID() != "" && file != nil && len(s.graph.Users(resourceOf(file))) > 1
	})
}

func (s *subject) reportFooting(l lint.Leaf, state block.State, where string) {
	outcome := "so it breaks at the first block update"
	if l.Traits.TestsSurvival {
		outcome = "so " + typeName(l.Feature) + " never places it"
	}
	message := fmt.Sprintf("%s%s, %s", needText(state), where, outcome)
	s.report(s.trialSeverity(l.Path...), cannotSurvive, message, survivalFix(state), innermostFirst(l)...)
}

// isFragile reports whether a state needs something to hold it. Farmland and paths need
// only that nothing covers them, and then turn to dirt where nobody sees it.
func isFragile(s block.State) bool {
	need, _ := survival.Needs(s)
	return need != "" && s.Family() != block.FamilyFarmland && s.Family() != block.FamilyDirtPath
}

// findMarkers returns the blocks that the packs' features look for by id, in order to replace them. Authors
// place such a block as a mark for a later feature, and it need not survive.
func (c *featureCheck) findMarkers() block.Set {
	var names []string
	for _, file := range c.liveFiles() {
		if !c.authored[file] {
			continue
		}
		for _, def := range c.definitionsIn(file) {
			codec.Walk(def, func(inner codec.Definition) bool {
				switch inner := inner.(type) {
				case predicate.Rule:
					names = append(names, predicate.BlocksNamedBy([]predicate.Rule{inner})...)
				case predicate.Predicate:
					traits := predicate.TraitsOf(inner)
					if traits.Offset == (geom.Pos{}) {
						names = append(names, traits.Blocks...)
					}
					return traits.Negates == nil
				}
				return inner == def || inner.Meta().ID() == ""
			})
		}
	}
	var blocks []block.Block
	for _, name := range names {
		if b, known := block.Lookup(name); known {
			blocks = append(blocks, b)
		}
	}
	return block.NewSet(blocks...)
}

func (c *featureCheck) isMarker(s block.State) bool { return c.markers().Has(s) }

// supportText names the blocks of some states.
func supportText(states []block.State) string {
	if !slices.ContainsFunc(states, block.State.BlocksMotion) && slices.ContainsFunc(states, block.State.IsAir) {
		return "nothing"
	}
	var names []string
	for _, s := range distinctBy(states, block.State.Block) {
		names = append(names, outline.Short(s.Block().Name()))
	}
	return listText(names)
}

// placeText says what is on one side of a block.
func placeText(side geom.Direction, support string) string {
	switch side {
	case geom.Down:
		return "is put on " + support
	case geom.Up:
		return "is put under " + support
	}
	return "is put against " + support
}

func survivalFix(s block.State) string {
	if survival.IsFaceless(s) {
		return `set the face by which it clings, such as "north": "true"`
	}
	return "put it where it has what it needs, or choose a block that can stay there"
}
