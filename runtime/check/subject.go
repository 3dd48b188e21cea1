package check

import (
	"maps"
	"slices"

	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/upgrade"
)

// A subject is an outermost placed feature under examination.
type subject struct {
	*checker
	name     string
	placed   *placement.Placed
	whole    bool     // it was decoded with no stand-ins, and so can run
	biomes   []string // that list it
	homes    []*datapack.Dimension
	flow     *flow
	findings []Finding
}

// checkFeatures examines each outermost placed feature, and each feature on its own.
func (c *checker) checkFeatures() {
	before := len(c.findings)
	var jobs []func() []Finding
	for _, s := range c.subjects() {
		jobs = append(jobs, s.examine)
	}
	for _, file := range c.liveFiles() {
		c.checkNesting(file)
		if c.authored[file] {
			c.eachOwn(file, func(f placement.Feature) {
				jobs = append(jobs, func() []Finding { return c.checkLeaves(f) })
			})
		}
	}
	c.addEach(jobs)
	c.findings = append(c.findings[:before], oncePerCause(c.findings[before:])...)
}

// oncePerCause keeps the gravest finding of each code at each place, since many
// placed features may share the part that is at fault.
func oncePerCause(findings []Finding) []Finding {
	type cause struct {
		code  codec.Code
		place jsontree.Place
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Severity.rank() - b.Severity.rank() })
	seen := map[cause]bool{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		repeat := seen[cause{f.Code, f.place}]
		seen[cause{f.Code, f.place}] = true
		return repeat
	})
}

// subjects returns the placed features that biomes list, and those that nothing
// names but that were plainly written for a biome.
func (c *checker) subjects() (subjects []*subject) {
	byName := map[string]*subject{}
	for _, id := range c.registry.IDs(datapack.Biomes) {
		listing, _ := c.registry.Listing(id)
		for _, entry := range slices.Concat(listing.Steps...) {
			if byName[entry.Name] == nil {
				placed, _ := entry.Load()
				byName[entry.Name] = c.subject(entry.Name, placed)
			}
			byName[entry.Name].biomes = append(byName[entry.Name].biomes, id)
		}
	}
	for _, id := range c.registry.IDs(datapack.PlacedFeatures) {
		if file := c.registry.File(datapack.PlacedFeatures, id); byName[id] == nil && c.authored[file] && !c.isNested(file) {
			placed, _ := c.registry.Placed(id)
			if s := c.subject(id, placed); s.placed != nil && first(s.placed.Placement, "biome", "in_square") != nil {
				byName[id] = s
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if s := byName[name]; s.placed != nil {
			s.findHomes()
			subjects = append(subjects, s)
		}
	}
	return subjects
}

// isNested reports whether a feature or a template pool runs a placed feature,
// by its id or by a tag.
func (c *checker) isNested(file *datapack.File) bool {
	nests := func(user uses.Resource) bool {
		return slices.Contains([]string{datapack.Features, datapack.PlacedFeatures, datapack.TemplatePools}, user.Registry)
	}
	return c.namedBy(resourceOf(file), nests)
}

func (c *checker) subject(name string, placed *placement.Placed) *subject {
	s := &subject{checker: c, name: name, placed: placed, whole: placed != nil}
	if file := c.registry.File(datapack.PlacedFeatures, name); placed == nil && file != nil {
		s.placed = c.salvage(file)
	}
	return s
}

// salvage decodes a placed feature with a stand-in for its feature, and for each
// modifier, that is broken or is a mod's, so that the rest can still be checked.
// It returns nil if there is no rest.
func (c *checker) salvage(file *datapack.File) *placement.Placed {
	root, err := file.Tree()
	if err != nil || !root.Get("placement").Is(jsontree.Array) || root.Get("feature") == nil {
		return nil
	}
	decoder := c.registry.Codec()
	part := func(family *codec.Family, n *jsontree.Node, standIn codec.Definition) *jsontree.Node {
		if def, err := decoder.Decode(family, n); err == nil {
			return jsontree.Embed(def)
		}
		return jsontree.Embed(standIn)
	}
	chain := jsontree.NewArray()
	for _, n := range root.Get("placement").Items {
		chain.Items = append(chain.Items, part(placement.Modifiers, n, placement.CustomModifier("modifier", nil)))
	}
	mended := jsontree.NewObject().Set("feature", part(feature.Features, root.Get("feature"), feature.Custom("feature", nil))).Set("placement", chain)
	mended.Place = root.Place
	def, _ := decoder.DecodeFile(placement.PlacedFeatures, file.ID, mended)
	placed, _ := def.(*placement.Placed)
	return placed
}

// findHomes finds the dimensions in which the subject generates.
func (s *subject) findHomes() {
	for _, id := range s.registry.DimensionIDs() {
		d, err := s.registry.Dimension(id)
		if err == nil && (d.Flat == nil || d.Flat.Features) && len(without(d.Biomes, s.biomes)) < len(d.Biomes) {
			s.homes = append(s.homes, d)
		}
	}
}

// eachOwn visits the features that are written out in a file.
func (c *checker) eachOwn(file *datapack.File, visit func(placement.Feature)) {
	var tops []codec.Definition
	switch file.Registry {
	case datapack.Features, datapack.PlacedFeatures:
		if c.faulty[file] {
			return
		}
		if def, err := c.registry.Definition(familyOf(file), file.ID); err == nil {
			tops = append(tops, def)
		}
	case datapack.Biomes:
		listing, _ := c.registry.Listing(file.ID)
		for _, entry := range slices.Concat(listing.Steps...) {
			if placed, err := entry.Load(); err == nil && placed.ID() == "" {
				tops = append(tops, placed)
			}
		}
	}
	var descend func(def codec.Definition)
	descend = func(def codec.Definition) {
		if placed, ok := def.(*placement.Placed); ok {
			if placed.Feature.Meta().ID() == "" {
				descend(placed.Feature)
			}
			return
		}
		visit(def.(placement.Feature))
		for _, child := range nested(def.(placement.Feature)) {
			if child.ID() == "" {
				descend(child)
			}
		}
	}
	for _, top := range tops {
		descend(top)
	}
}

// examine runs the checks on an outermost placed feature.
func (s *subject) examine() []Finding {
	s.flow = flowOf(s.placed)
	s.checkQueries() // the modifiers run even before a feature that is switched off
	if len(s.flow.leaves) > 0 {
		s.checkPlacing()
	}
	// Findings on the game's own files matter to an author only if the packs cause them.
	return slices.DeleteFunc(s.findings, func(f Finding) bool {
		return f.pack == nil || f.pack.Vanilla && !s.packs()[0].Vanilla && f.Code != emptyHeight
	})
}

// checkPlacing is for a subject that is not switched off.
func (s *subject) checkPlacing() {
	s.checkBiomeFilter()
	s.checkSpread()
	s.checkHeights()
	s.checkCost()
	if slices.ContainsFunc(s.flow.leaves, func(l leaf) bool { return s.blame(l.path...) != nil }) {
		s.checkReach()
		s.checkYield()
	}
}

func (s *subject) has(code codec.Code) bool {
	return slices.ContainsFunc(s.findings, func(f Finding) bool { return f.Code == code })
}

// blame returns the first of the suspects that a pack's author wrote, or nil.
func (c *checker) blame(suspects ...codec.Definition) codec.Definition {
	for _, def := range suspects {
		if def != nil && c.isAuthored(def.Meta().Source()) {
			return def
		}
	}
	return nil
}

// report adds a finding at the first suspect that an author wrote. If there is
// none, it is a note at the first that has a place.
func (s *subject) report(severity Severity, code codec.Code, message, fix string, suspects ...codec.Definition) {
	culprit := s.blame(suspects...)
	if culprit == nil {
		suspects = append(suspects, s.placed)
		severity = Note
		culprit = suspects[max(slices.IndexFunc(suspects, func(def codec.Definition) bool { return def != nil && def.Meta().Source().Known() }), 0)]
	}
	s.findings = append(s.findings, s.at(culprit.Meta().Source(), severity, code, message, fix))
}

// trialSeverity is Warning, unless the upgrade may have changed what one of the
// definitions does: then a trial says little of the pack's own version.
func (c *checker) trialSeverity(defs ...codec.Definition) Severity {
	for _, def := range defs {
		file := c.files[def.Meta().Source().File()]
		if file != nil && slices.ContainsFunc(file.Notes(), func(n upgrade.Note) bool { return n.Kind == upgrade.Differs || n.Kind == upgrade.Manual }) {
			return Note
		}
	}
	return Warning
}

// trialChunks returns the chunks of the subject's fixed positions, outside which
// it does nothing, or else the usual one.
func (s *subject) trialChunks(usual geom.ChunkPos) (chunks []geom.ChunkPos) {
	if fixed := first(s.placed.Placement, "fixed_placement"); fixed != nil {
		for _, n := range field(fixed, "positions").Items {
			chunks = append(chunks, n.Value.(geom.Pos).Chunk())
		}
	}
	if len(chunks) == 0 {
		return []geom.ChunkPos{usual}
	}
	return chunks
}
