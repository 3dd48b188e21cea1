package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/placement"
)

// checkMods reports on the files that only a mod loader gives a meaning: those
// with load conditions, and biome modifiers.
func (c *checker) checkMods() {
	for _, pack := range c.packs() {
		for _, file := range pack.Files() {
			c.checkConditions(file)
		}
		c.checkModifierFolders(pack)
	}
	for _, m := range c.registry.Modifiers() {
		c.checkModifier(m)
	}
}

func (c *checker) checkConditions(file *datapack.File) {
	if isTag(file) {
		root, _ := file.Original()
		if conditions := mod.ConditionsIn(root); conditions != nil {
			const message = "a tag's file has no load conditions, so this one always loads"
			c.add(c.at(conditions.Place, Warning, codec.UnknownField, message, `give its entries "required": false`))
		}
		return
	}
	verdict := file.Conditions()
	for _, p := range verdict.Errors {
		c.add(c.findingOf(p, Error))
	}
	for _, p := range verdict.Warnings {
		c.add(c.findingOf(p, Warning))
	}
	switch {
	case verdict.Outcome == mod.Fails:
		c.leaveOut(file.Name(), "its load condition fails: "+verdict.Reason)
		c.loseFile(file, file.Name()+" is not loaded")
	case verdict.Outcome == mod.Undecided && len(verdict.Errors)+len(verdict.Warnings) == 0:
		c.add(c.at(verdict.Place, Note, datapack.Undecided, verdict.Reason+", so the file is taken to load", ""))
	}
}

// checkModifierFolders looks at the modifiers that are for another loader than the stack's.
// They are a mistake in a mod that has moved between Forge and NeoForge, and left them behind.
func (c *checker) checkModifierFolders(pack *datapack.Pack) {
	loader := c.registry.Loader()
	own := loader.ModifierFolder()
	for _, folder := range []string{mod.NeoForgeModifiers, mod.ForgeModifiers} {
		files := slices.DeleteFunc(pack.Files(), func(f *datapack.File) bool { return f.Registry != folder })
		if folder == own || len(files) == 0 {
			continue
		}
		reason := fmt.Sprintf("%s/ is never read by %v", folder, loader)
		c.leaveOut(filesText(files[0].Name(), len(files)), reason+"; see --loader")
		for _, file := range files {
			c.loseFile(file, loader.String()+" never reads "+file.Name())
		}
		isForBoth := slices.ContainsFunc(pack.Manifests, func(m *mod.Manifest) bool { return m.Loader.ModifierFolder() == folder })
		if own != "" && len(pack.Manifests) > 0 && !isForBoth && len(pack.IDs(own)) == 0 {
			namespace, _, _ := strings.Cut(own, "/")
			fix := fmt.Sprintf("move the files to %s/, and start their types with %s:", own, namespace)
			c.add(about(files[0], Warning, datapack.IgnoredFolder, reason, fix))
		}
	}
}

func (c *checker) checkModifier(m *datapack.Modifier) {
	if c.faulty[m.File] {
		return // it does not parse
	}
	c.reportProblems(slices.Concat(m.Problems, c.decodeNamedBy(m)), m.Warnings, nil)
	root, _ := m.File.Tree()
	switch rival := c.registry.Rival(m); {
	case m.Skipped != "" && len(m.Problems) == 0:
		c.add(c.at(root.Get("type").Place, Note, datapack.NotApplied, "the modifier is not applied: "+m.Skipped, ""))
		c.leaveOut(m.File.Name(), "the modifier is not applied: "+m.Skipped)
	case len(m.Partial) > 0 && m.Action != mod.Nothing:
		message := "the modifier is applied only in part: " + datapack.PartialReason(m.Partial)
		c.add(c.at(root.Get("biomes").Place, Note, datapack.NotApplied, message, ""))
		c.leaveOut(m.File.Name(), message)
	case rival != nil:
		message := "the game may apply this before or after " + rival.File.ID + ", so the seeds of their features are uncertain"
		c.add(about(m.File, Note, datapack.Undecided, message, ""))
	}
	if m.Action == mod.AddFeatures && len(m.Partial) > 0 {
		c.checkRepeatsInLoaderTags(m)
	}
	if m.Action == mod.RemoveFeatures && c.registry.Loader().IsFabricLike() {
		c.checkRemovalStep(m)
	}
}

// decodeNamedBy returns what is wrong with the features and carvers that a modifier names or holds.
func (c *checker) decodeNamedBy(m *datapack.Modifier) (problems codec.Problems) {
	for _, entry := range m.Entries {
		// A file that exists has findings of its own.
		if !c.registry.Has(datapack.PlacedFeatures, entry.Name) {
			_, err := entry.Load()
			problems = append(problems, problemsOf(err)...)
		}
	}
	_, err := c.registry.DecodeCarvers(m.File.ID, m.Carvers)
	problems = append(problems, problemsOf(err)...)
	if m.Stacked != nil {
		targets, stacked := datapack.Features, placement.PlacedFeatures
		if m.Action == mod.RedirectFeature {
			targets, stacked = datapack.PlacedFeatures, feature.Features
		}
		_, targetsErr := codec.DecodeIDs(c.registry.Codec(), m.File.ID, targets, m.Features)
		_, stackedErr := c.registry.Codec().Decode(stacked, m.Stacked)
		problems = slices.Concat(problems, problemsOf(targetsErr), problemsOf(stackedErr))
	}
	return problems
}

// checkRepeatsInLoaderTags finds a feature that is added twice to the members of a loader's
// tag. The biomes' own lists cannot show that, since hzsh does not know the members.
func (c *checker) checkRepeatsInLoaderTags(m *datapack.Modifier) {
	added := map[string]string{} // by which modifier
	for _, other := range c.registry.Modifiers() {
		sharesTag := len(without(m.Partial, other.Partial)) < len(m.Partial)
		if other.Action != mod.AddFeatures || !sharesTag || !slices.Equal(other.Steps, m.Steps) || !isPlainSet(other) {
			continue
		}
		for _, entry := range other.Entries {
			if first := added[entry.Name]; first != "" && other == m {
				message := fmt.Sprintf("duplicate feature: the modifier %s has already added %s to the biomes of %s in %s, "+
					"which the game reports as a feature order cycle", first, entry.Name, m.Partial[0], stepText(m.Steps[0]))
				c.add(c.at(entry.Place, Warning, orderDuplicate, message, "add it once; to place more, raise its count"))
			}
			added[entry.Name] = other.File.ID
		}
		if other == m {
			return
		}
	}
}

// isPlainSet reports whether a modifier's biomes are one tag, and so all of that tag's members.
func isPlainSet(m *datapack.Modifier) bool {
	root, _ := m.File.Tree()
	return root.Get("biomes").Is(jsontree.String)
}

// checkRemovalStep is for Lithostitched on Fabric, which does not look whether a biome has the step.
func (c *checker) checkRemovalStep(m *datapack.Modifier) {
	step := m.Steps[0]
	for _, id := range m.Biomes {
		listing, err := c.registry.Listing(id)
		if err == nil && len(listing.Steps) <= step {
			root, _ := m.File.Tree()
			message := fmt.Sprintf("%s has no list for %s, and Lithostitched on Fabric crashes when it removes from there",
				id, biome.StepName(step))
			c.add(c.at(cmp.Or(root.Get("step"), root).Place, Error, codec.InvalidValue, message, "leave that biome out"))
			return
		}
	}
}
