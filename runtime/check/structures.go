package check

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hzsh/runtime/uses"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/layout"
	"hzsh/worldgen/resource"
)

// checkStructureUse reports the structures that have no site to start at.
func (w *worldCheck) checkStructureUse() {
	inSets := w.structuresInSets()
	placed := sync.OnceValue(w.placedByFunctions)
	for _, s := range w.structures {
		if !w.authored[s.file] {
			continue
		}
		if s.id == "" || inSets[s.id] || w.mayBeInGameSet(s.file) {
			w.checkStructureBiomes(s)
			continue
		}
		if !placed()[s.id] && !w.namedInModifiers()[s.id] {
			message := s.id + " is in no structure set, so it never generates"
			w.addUnused(about(s.file, Warning, structureUnused, message, "list it in a structure set"))
		}
	}
}

// structuresInSets goes by the text of the sets, so that a faulty one counts too.
func (w *worldCheck) structuresInSets() map[string]bool {
	inSets := map[string]bool{}
	for _, set := range w.sets {
		root, _ := set.file.Original()
		for n := range root.All() {
			inSets[idIn(n)] = true
		}
	}
	return inSets
}

// mayBeInGameSet reports whether a file overrides one of the game's structures, or may do so.
// Those are in its sets unless a pack has taken them out, which is then on purpose.
func (w *worldCheck) mayBeInGameSet(file *datapack.File) bool {
	resolver := trustingResolver{w.registry, w, file.Pack}
	return w.gameFile(file) != nil || resolver.trusts(file.Registry, file.ID)
}

var (
	placeStructure = regexp.MustCompile(`(?m)^[^#\n]*\bplace structure (\S+)`)
	quotedID       = regexp.MustCompile(`"([a-z0-9_.-]+:[a-z0-9_./-]+)"`)
)

// placedByFunctions returns the structures that a command places.
func (w *worldCheck) placedByFunctions() map[string]bool {
	return w.idsInFiles(placeStructure, func(name string) bool { return path.Ext(name) == ".mcfunction" })
}

// namedInModifiers returns the ids in Lithostitched's modifiers, which can add to sets and give aliases.
func (w *worldCheck) namedInModifiers() map[string]bool {
	return w.inModifiers.Get(func() map[string]bool {
		return w.idsInFiles(quotedID, func(name string) bool { return strings.Contains(name, "/worldgen_modifier/") })
	})
}

// idsInFiles returns what the first group of a pattern matches in some of the packs' files.
func (w *worldCheck) idsInFiles(pattern *regexp.Regexp, wanted func(name string) bool) map[string]bool {
	ids := map[string]bool{}
	for _, pack := range w.packs() {
		for _, name := range w.pathsOf(pack) {
			if !wanted(name) {
				continue
			}
			data, _ := pack.ReadFile(name) // what cannot be read names nothing
			for _, match := range pattern.FindAllSubmatch(data, -1) {
				ids[resource.Qualify(string(match[1]))] = true
			}
		}
	}
	return ids
}

// checkStructureBiomes says nothing of an empty list, which is how a structure is switched off.
func (w *worldCheck) checkStructureBiomes(s sourced[layout.Structure]) {
	biomes, place := s.value.Where()
	if biomes.Tag != "" && len(w.registry.LoaderTagsIn(datapack.Biomes, biomes.Tag)) > 0 {
		return // it has members that only the mod loader knows
	}
	if len(biomes.IDs) == 0 {
		if biomes.Tag != "" && w.authored[w.registry.File(datapack.TagsOf(datapack.Biomes), biomes.Tag)] {
			message := "the structure's tag of biomes is empty, so it never generates"
			w.add(w.at(place, Note, structureUnused, message, ""))
		}
		return
	}
	mayGenerate := func(id string) bool {
		biome := uses.Resource{Registry: datapack.Biomes, ID: id}
		return !w.authored[w.registry.File(biome.Registry, id)] && w.registry.Vanilla() == nil ||
			w.graph.Reached(biome) || len(w.graph.Routes(biome)) > 0
	}
	if !slices.ContainsFunc(biomes.IDs, mayGenerate) {
		message := "none of the structure's biomes is in a dimension, so it never generates"
		fix := "add " + listText(biomes.IDs) + " to a dimension's biome source, or give the structure other biomes"
		w.addUnused(w.at(place, Warning, structureUnused, message, fix), biomes.IDs...)
	}
}

// checkExclusions reports the rings of exclusion zones. To know whether a site is
// taken, the game asks the other set, which asks the next, without end.
func (w *worldCheck) checkExclusions() {
	avoids := map[string]dated.Name{}
	for _, set := range w.sets {
		if placement := set.value.Placement; placement != nil {
			if other, ok := placement.Avoids(); ok {
				avoids[set.id] = other
			}
		}
	}
	visited := map[string]bool{}
	for _, set := range w.sets {
		var chain []string
		id := set.id
		for !visited[id] && avoids[id].ID != "" {
			visited[id] = true
			chain = append(chain, id)
			id = avoids[id].ID
		}
		if start := slices.Index(chain, id); start >= 0 {
			w.reportExclusionRing(chain[start:], avoids)
		}
	}
}

func (w *worldCheck) reportExclusionRing(ring []string, avoids map[string]dated.Name) {
	var place jsontree.Place
	for _, id := range ring {
		if !place.Known() || !w.isAuthored(place) {
			place = avoids[id].Place
		}
	}
	message := "the exclusion zone of " + ring[0] + " names its own set"
	if len(ring) > 1 {
		message = "exclusion zones name each other in a ring, " + strings.Join(ring, " → ") + " → " + ring[0]
	}
	message += ", so the game overflows its stack and crashes when it generates chunks"
	const fix = "remove the exclusion_zone; one set of a pair is enough to keep both apart"
	w.add(w.at(place, Error, exclusionCycle, message, fix))
}
