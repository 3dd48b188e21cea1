package check

import (
	"slices"

	"hzsh/runtime/lint"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/upgrade"
)

// A subject is an outermost placed feature under examination. Package lint works
// out where its positions go. The checks add what only the packs can tell: which
// biomes and dimensions have it, who wrote each part, and what trial runs show.
type subject struct {
	*featureCheck
	name     string
	placed   *placement.Placed
	whole    bool                  // it was decoded with no stand-ins, and so can run
	biomes   []string              // that list it
	homes    []*datapack.Dimension // in which it generates
	flow     *lint.Flow
	findings []Finding
}

// examine runs the checks on an outermost placed feature.
func (s *subject) examine() []Finding {
	whole := lint.Follow(s.placed)
	s.flow = whole.Running()
	s.checkQueries() // the modifiers run even before a feature that is switched off
	if len(s.flow.Leaves) > 0 {
		s.checkPlacing()
	} else if len(whole.Leaves) > 0 {
		s.checkHeights()
		s.flow = whole // to tell where the positions are lost
		s.checkBlocked()
	}
	return slices.DeleteFunc(s.findings, func(f Finding) bool { return !s.concernsAuthor(f) })
}

// checkPlacing is for a subject that is not switched off.
func (s *subject) checkPlacing() {
	s.checkEarlyFilter()
	s.checkMissingFilter()
	s.checkSpread()
	s.checkHeights()
	s.checkCost()
	if s.hasAuthoredLeaf() {
		s.checkReach()
		s.checkTreeGround()
		s.checkFooting()
		s.checkYield()
		s.checkSurvival()
	}
}

func (s *subject) hasAuthoredLeaf() bool {
	return s.anyLeaf(func(l lint.Leaf) bool { return s.blame(l.Path...) != nil })
}

// concernsAuthor reports whether a finding is in what was asked about. One in the
// game's own files counts only if a pack can cause it, as a short dimension does
// an empty range.
func (s *subject) concernsAuthor(f Finding) bool {
	if f.pack == nil {
		return false
	}
	return !f.pack.Vanilla || s.checksGameItself() || f.Code == emptyHeight
}

// checksGameItself reports whether there is only the game's data to check.
func (c *checker) checksGameItself() bool { return c.packs()[0].Vanilla }

// has reports whether the subject already has a finding of some code.
func (s *subject) has(code codec.Code) bool {
	return slices.ContainsFunc(s.findings, func(f Finding) bool { return f.Code == code })
}

func (s *subject) anyLeaf(test func(lint.Leaf) bool) bool {
	return slices.ContainsFunc(s.flow.Leaves, test)
}

// everyHome is false for a subject that generates nowhere.
func (s *subject) everyHome(test func(*datapack.Dimension) bool) bool {
	for _, d := range s.homes {
		if !test(d) {
			return false
		}
	}
	return len(s.homes) > 0
}

// blame returns the first of the suspects that a pack's author wrote, or nil. It
// passes over a suspect that is nil.
func (c *checker) blame(suspects ...codec.Definition) codec.Definition {
	for _, def := range suspects {
		if def != nil && c.isAuthored(def.Meta().Source()) {
			return def
		}
	}
	return nil
}

// fileOf returns the file in which a definition is written, or nil.
func (c *checker) fileOf(def codec.Definition) *datapack.File {
	return c.files[def.Meta().Source().File()]
}

// report adds a finding at the first suspect that an author wrote. If there is
// none, it is a note at the first that has a place.
func (s *subject) report(severity Severity, code codec.Code, message, fix string, suspects ...codec.Definition) {
	culprit := s.blame(suspects...)
	if culprit == nil {
		severity = Note
		culprit = s.firstLocated(suspects)
	}
	s.findings = append(s.findings, s.at(culprit.Meta().Source(), severity, code, message, fix))
}

// firstLocated returns the first suspect that has a place in a file, or else the subject itself.
func (s *subject) firstLocated(suspects []codec.Definition) codec.Definition {
	for _, def := range suspects {
		if def != nil && def.Meta().Source().Known() {
			return def
		}
	}
	return s.placed
}

// trialSeverity is Warning, unless the upgrade may have changed what one of the
// definitions does: then a trial says little of the pack's own version.
func (c *checker) trialSeverity(defs ...codec.Definition) Severity {
	changesBehaviour := func(n upgrade.Note) bool { return n.Kind == upgrade.Differs || n.Kind == upgrade.Manual }
	for _, def := range defs {
		if file := c.fileOf(def); file != nil && slices.ContainsFunc(file.Notes(), changesBehaviour) {
			return Note
		}
	}
	return Warning
}

// trialChunks returns the chunks of the subject's fixed positions, outside which
// it does nothing, or else the usual ones.
func (s *subject) trialChunks(usual ...geom.ChunkPos) []geom.ChunkPos {
	var chunks []geom.ChunkPos
	isFixed := func(t placement.ModifierTraits) bool { return t.Fixed }
	if fixed := lint.FindModifier(s.placed.Placement, isFixed); fixed != nil {
		for _, p := range placement.TraitsOfModifier(fixed).Positions {
			chunks = append(chunks, p.Chunk())
		}
	}
	if len(chunks) == 0 {
		return usual
	}
	return chunks
}
