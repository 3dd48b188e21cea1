package upgrade

import (
	"cmp"

	"hzsh/worldgen/jsontree"
)

// This file undoes structure.go, and refuses what structures have gained.

func (w *writer) writeStructure(structure *node) {
	for _, spawn := range overridingSpawns(structure) {
		w.writeSpawn(spawn)
	}
	if isModded(structure) {
		return
	}
	if adaptation := structure.Get("terrain_adaptation"); nameOf(adaptation) == "encapsulate" && w.before(v1_20_5) {
		w.refuse(adaptation, v1_20_5, "the terrain_adaptation encapsulate", "bury is the nearest")
	}
	for n := range cmp.Or(structure.Get("start_height"), structure.Get("height")).All() {
		if has(n, "relative_to_sea_level") {
			w.refuse(n, v26_3, "relative_to_sea_level", "use absolute")
		}
	}
	if typeOf(structure) == "jigsaw" {
		w.writeJigsaw(structure)
	}
}

func (w *writer) writeJigsaw(jigsaw *node) {
	const oldSize = 7
	if size, _ := intOf(jigsaw.Get("size")); size > oldSize && w.before(v1_20_3) {
		w.refuse(jigsaw.Get("size"), v1_20_3, "a jigsaw's size above 7", "")
	}
	if reach := jigsaw.Get("max_distance_from_center"); reach.Is(jsontree.Object) && w.before(v1_21_9) {
		if has(reach, "horizontal") && sameOperand(reach.Get("horizontal"), reach.Get("vertical")) {
			replace(reach, reach.Get("horizontal"))
		} else {
			w.refuse(reach, v1_21_9, "a max_distance_from_center that differs between horizontal and vertical",
				"give one number")
		}
	}
	w.refuseGained(jigsaw, gainedJigsawKeys)
	w.refuseNewerLayouts(poolRegistry, jigsaw.Get("start_pool"))
	w.writePart(poolRegistry, jigsaw.Get("start_pool"))
}

// refuseGained takes out the keys that the target ignores, and refuses those that do anything.
func (w *writer) refuseGained(n *node, keys []gainedKey) {
	for _, k := range keys {
		if !w.before(k.since) {
			continue
		}
		if value := n.Remove(k.key); !k.isIdle(value) {
			w.refuse(value, k.since, k.key, "")
		}
	}
}

func (w *writer) writeStructureSet(set *node) {
	for _, entry := range itemsOf(set.Get("structures")) {
		w.refuseNewerLayouts(structureRegistry, entry.Get("structure"))
		w.writePart(structureRegistry, entry.Get("structure"))
	}
	sites := set.Get("placement")
	if typeOf(sites) == "dimension_origin" {
		w.refuse(sites, v26_3, "the structure placement dimension_origin", "")
	}
	w.refuseNewerLayouts(structureSetRegistry, sites.Get("exclusion_zone").Get("other_set"))
	w.refuseNewerBiomes(sites.Get("preferred_biomes"))
}

func (w *writer) writePool(pool *node) {
	for n := pool; n != nil; n = n.Get("fallback") {
		w.refuseNewerLayouts(poolRegistry, n.Get("fallback"))
	}
	for _, element := range elementsIn(pool) {
		w.refuseGained(element, gainedElementKeys)
		w.refuseNewerLayouts(templateRegistry, element.Get("location"))
	}
}

func (w *writer) writeFlatPreset(preset *node) {
	if display := preset.Get("display"); isString(display) {
		w.writeBlockName(display)
	}
	if settings := preset.Get("settings"); settings != nil {
		dimension := asDimension(settings)
		w.writePart(dimensionRegistry, dimension)
		preset.Set("settings", dimension.Get("generator").Get("settings"))
	}
}

// writeFlatSettings is for the ids in them other than blocks.
func (w *writer) writeFlatSettings(settings *node) {
	w.refuseNewerBiomes(settings.Get("biome"))
	w.refuseNewerLayouts(structureSetRegistry, settings.Get("structure_overrides"))
}

func (w *writer) refuseNewerBiomes(biomes *node) {
	var found mentions
	found.addSet(biomeRegistry, biomes)
	for _, r := range found {
		w.refuseNewerID(r)
	}
}

// writePart is the reverse of upgradePart.
func (w *writer) writePart(registry string, part *node) {
	if !part.Is(jsontree.Object) {
		return
	}
	files, notes := w.Write(Resource{registry, w.nameForPart(registry), part})
	replace(part, files[0].Root)
	w.needed = append(w.needed, files[1:]...)
	for _, note := range notes {
		note.Place = cmp.Or(note.Place, w.place)
		w.notes = addNote(w.notes, note)
	}
}
