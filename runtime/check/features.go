package check

import (
	"maps"
	"slices"
	"sync"

	"hzsh/runtime/lint"
	"hzsh/runtime/scenario"
	"hzsh/runtime/uses"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/placement"
)

// A featureCheck is the part of a run that examines features, with what its jobs share.
type featureCheck struct {
	*checker
	listed  []*subject // by name; the jobs only read what was set before they began
	plots   *scenario.Plots
	samples once.Map[placement.Feature, sample]
	stocks  once.Map[string, *stock] // by dimension
	dry     once.Map[string, bool]   // by dimension

	// These are worked out when a finding first depends on them.
	liveness func() map[codec.Definition]liveness
	markers  func() block.Set
}

// checkFeatures examines each outermost placed feature, and each feature on its own.
func (c *checker) checkFeatures() {
	features := &featureCheck{checker: c, plots: scenario.NewPlots(c.ctx, c.workspace)}
	features.liveness = sync.OnceValue(features.livenesses)
	features.markers = sync.OnceValue(features.findMarkers)
	features.run()
}

func (c *featureCheck) run() {
	before := len(c.findings)
	var jobs []func() []Finding
	for _, s := range c.subjects() {
		jobs = append(jobs, s.examine)
	}
	for _, file := range c.liveFiles() {
		features := c.featuresWrittenIn(file)
		c.checkNesting(file, features)
		if !c.authored[file] {
			continue
		}
		for _, f := range features {
			jobs = append(jobs, func() []Finding {
				return c.unlessDead(f, append(c.checkLeaves(f), c.checkOwnSupport(f)...))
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
	return distinctBy(findings, func(f Finding) cause { return cause{f.Code, f.place} })
}

// subjects returns the placed features that biomes list, and those that nothing
// names but that were plainly written for a biome.
func (c *featureCheck) subjects() []*subject {
	byName := c.listedSubjects()
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c.listed = append(c.listed, byName[name])
	}
	for _, id := range c.registry.IDs(datapack.PlacedFeatures) {
		file := c.registry.File(datapack.PlacedFeatures, id)
		if byName[id] != nil || !c.authored[file] || c.isNested(file) {
			continue
		}
		placed, _ := c.registry.Placed(id) // what is wrong with it has been reported
		s := c.newSubject(id, placed)
		if s.placed != nil && lint.WrittenForBiome(s.placed) {
			byName[id] = s
		}
	}
	var subjects []*subject
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if s := byName[name]; s.placed != nil {
			s.homes = c.dimensionsWith(s.biomes)
			subjects = append(subjects, s)
		}
	}
	return subjects
}

// listedSubjects returns the placed features that biomes list, by name.
func (c *featureCheck) listedSubjects() map[string]*subject {
	byName := map[string]*subject{}
	for _, id := range c.registry.IDs(datapack.Biomes) {
		listing, _ := c.registry.Listing(id) // a faulty one still gives what is sound
		for _, entry := range slices.Concat(listing.Steps...) {
			s := byName[entry.Name]
			if s == nil {
				placed, _ := entry.Load()
				s = c.newSubject(entry.Name, placed)
				byName[entry.Name] = s
			}
			s.biomes = append(s.biomes, id)
		}
	}
	return byName
}

// isNested reports whether a feature or a template pool runs a placed feature,
// by its id or by a tag.
func (c *checker) isNested(file *datapack.File) bool {
	nesting := []string{datapack.Features, datapack.PlacedFeatures, datapack.TemplatePools}
	return c.namedBy(resourceOf(file), func(user uses.Resource) bool { return slices.Contains(nesting, user.Registry) })
}

// newSubject takes a nil placed feature for one that does not decode.
func (c *featureCheck) newSubject(name string, placed *placement.Placed) *subject {
	s := &subject{featureCheck: c, name: name, placed: placed, whole: placed != nil}
	if file := c.registry.File(datapack.PlacedFeatures, name); placed == nil && file != nil {
		s.placed = c.decodeWithStandIns(file)
	}
	return s
}

// decodeWithStandIns decodes a placed feature with a stand-in for its feature, and
// for each modifier, that is broken or is a mod's, so that the rest can still be
// checked. It returns nil if there is no rest.
func (c *checker) decodeWithStandIns(file *datapack.File) *placement.Placed {
	root, err := file.Tree()
	if err != nil || !root.Get("placement").Is(jsontree.Array) || root.Get("feature") == nil {
		return nil
	}
	decoder := c.registry.Codec()
	decodeOr := func(standIn codec.Definition, n *jsontree.Node) *jsontree.Node {
		def, err := decoder.Decode(standIn.Meta().Type().Family, n)
		if err != nil {
			return jsontree.Embed(standIn)
		}
		return jsontree.Embed(def)
	}
	chain := jsontree.NewArray()
	for _, n := range root.Get("placement").Items {
		chain.Items = append(chain.Items, decodeOr(placement.CustomModifier("modifier", nil), n))
	}
	mended := jsontree.NewObject()
	mended.Place = root.Place
	mended.Set("feature", decodeOr(feature.Custom("feature", nil), root.Get("feature")))
	mended.Set("placement", chain)
	def, _ := decoder.DecodeFile(placement.PlacedFeatures, file.ID, mended)
	placed, _ := def.(*placement.Placed)
	return placed
}

// dimensionsWith returns the dimensions that place the features of any of some biomes.
func (c *checker) dimensionsWith(biomes []string) []*datapack.Dimension {
	var dimensions []*datapack.Dimension
	for _, id := range c.registry.DimensionIDs() {
		d, err := c.registry.Dimension(id)
		if err != nil || d.Flat != nil && !d.Flat.Features {
			continue
		}
		if slices.ContainsFunc(d.Biomes, func(biome string) bool { return slices.Contains(biomes, biome) }) {
			dimensions = append(dimensions, d)
		}
	}
	return dimensions
}

// featuresWrittenIn returns the features that are written out in a file, at any
// depth, and not those that it only names.
func (c *checker) featuresWrittenIn(file *datapack.File) []placement.Feature {
	var features []placement.Feature
	for _, def := range c.definitionsIn(file) {
		features = appendInline(features, def)
	}
	return features
}

// appendInline appends def, if it is a feature, and the features inside it that have no id.
func appendInline(features []placement.Feature, def codec.Definition) []placement.Feature {
	switch def := def.(type) {
	case *placement.Placed:
		if def.Feature.Meta().ID() == "" {
			features = appendInline(features, def.Feature)
		}
	case placement.Feature:
		features = append(features, def)
		for _, child := range lint.Nested(def) {
			if child.ID() == "" {
				features = appendInline(features, child)
			}
		}
	}
	return features
}
