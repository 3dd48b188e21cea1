package check

import (
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	terrain "hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A presetDimension is one dimension as one world preset has it.
type presetDimension struct {
	id, preset string // "" for the normal preset
	outline    terrain.Outline
	written    *jsontree.Node // nil if it is built in
}

// checkHeights holds each noise generator's heights against those of its dimension type.
func (w *worldCheck) checkHeights() {
	for _, r := range w.dimensions() {
		isNoise := r.outline.Flat == nil && (r.written == nil || r.written.Get("generator").Get("settings") != nil)
		if place := w.heightsPlace(r); isNoise && place.Known() {
			w.compareHeights(r, place)
		}
	}
}

// dimensions leaves out the faulty ones, which have been reported.
func (w *worldCheck) dimensions() (dimensions []presetDimension) {
	for _, id := range w.registry.DimensionIDs() {
		if d, err := w.registry.Dimension(id); err == nil {
			dimensions = append(dimensions, presetDimension{id, "", d.Outline, writtenDimension(d.File, id)})
		}
	}
	for _, preset := range w.registry.IDs(datapack.WorldPresets) {
		file := w.registry.File(datapack.WorldPresets, preset)
		def, err := w.registry.Definition(terrain.WorldPresets, preset)
		if err != nil || preset == datapack.NormalPreset {
			continue
		}
		root, _ := file.Original()
		for _, m := range root.Get("dimensions").Members {
			id := resource.Qualify(m.Key)
			d := def.(*terrain.WorldPreset).Dimension(id)
			if d != nil && w.registry.File(datapack.Dimensions, id) == nil { // a dimension's own file wins
				dimensions = append(dimensions, presetDimension{id, preset, d.Outline(id, w.registry.Edition()), m.Value})
			}
		}
	}
	return dimensions
}

// writtenDimension finds a dimension in its own file or in a world preset's.
func writtenDimension(file *datapack.File, id string) *jsontree.Node {
	if file == nil {
		return nil
	}
	root, _ := file.Original()
	if file.Registry == datapack.Dimensions {
		return root
	}
	for _, m := range root.Get("dimensions").Members {
		if resource.Qualify(m.Key) == id {
			return m.Value
		}
	}
	return nil
}

// heightsPlace returns where an author set a dimension's heights, or nowhere if none did.
func (w *worldCheck) heightsPlace(r presetDimension) jsontree.Place {
	if settings := r.written.Get("generator").Get("settings"); settings != nil && w.isAuthored(settings.Place) {
		return settings.Place
	}
	if place := w.settingsPlace(r); w.isAuthored(place) {
		return place
	}
	typeID := r.id
	if r.written != nil {
		typeID = idIn(r.written.Get("type"))
	}
	// A pack that changes the type alone is not to blame for each of the game's other presets as well.
	if file := w.registry.File(datapack.DimensionTypes, typeID); w.authored[file] && r.preset == "" {
		root, _ := file.Original()
		return placeOfValue(root.Get("min_y"))
	}
	return jsontree.Place{}
}

// settingsPlace returns where the heights of a dimension's noise settings are, or nowhere if they are built in.
func (w *worldCheck) settingsPlace(r presetDimension) jsontree.Place {
	id := datapack.BuiltinSettings(r.id)
	if settings := r.written.Get("generator").Get("settings"); settings.Is(jsontree.Object) {
		return settings.Place
	} else if settings != nil {
		id = idIn(settings)
	}
	if file := w.registry.File(datapack.NoiseSettings, id); file != nil {
		root, _ := file.Original()
		return placeOfValue(root.Get("noise"))
	}
	return jsontree.Place{}
}

// placeOfValue returns nowhere for a value that is absent.
func placeOfValue(n *jsontree.Node) jsontree.Place {
	if n == nil {
		return jsontree.Place{}
	}
	return n.Place
}

// compareHeights looks at the terrain to tell a mistake from a habit. Room above the terrain is
// usual, as in the game's Nether and End, and so is room below islands that float anyway.
func (w *worldCheck) compareHeights(r presetDimension, place jsontree.Place) {
	o := r.outline
	top, genTop := o.MinY+o.Height-1, o.GenMinY+o.GenHeight-1
	report := func(severity Severity, format string, args ...any) {
		fix := fmt.Sprintf("give both the same min_y and height: the type has %d and %d, the noise settings %d and %d",
			o.MinY, o.Height, o.GenMinY, o.GenHeight)
		w.add(w.at(place, severity, heightMismatch, "in "+r.id+" "+fmt.Sprintf(format, args...), fix))
	}
	// A lower world around the game's own terrain is made on purpose, and still gets its bedrock.
	overhang := Note
	if w.isAuthored(w.settingsPlace(r)) {
		overhang = Warning
	}
	switch {
	case o.GenHeight == 0: // no terrain is wanted
	case o.GenMinY > top || genTop < o.MinY:
		report(Warning, "the generator fills y %d to %d, all outside the world's %d to %d", o.GenMinY, genTop, o.MinY, top)
	case o.GenMinY > o.MinY && w.groundAt(r, o.GenMinY) != noGround:
		report(Warning, "the generator starts at y %d but the world at %d, so there is empty space below the terrain",
			o.GenMinY, o.MinY)
	case genTop != top && !o.Ceiling && w.groundAt(r, min(genTop, top)) == someGround:
		report(Warning, "the generator ends at y %d but the world at %d, so the highest terrain is cut flat", genTop, top)
	case o.GenMinY < o.MinY:
		report(overhang, "the generator starts at y %d but the world at %d, so the terrain is cut off below", o.GenMinY, o.MinY)
	case genTop > top:
		report(overhang, "the generator ends at y %d but the world at %d, so the terrain is cut off above", genTop, top)
	case genTop < top && !o.Ceiling && (o.GenHeight != 128 || o.Height != 256): // those are the End's
		report(Note, "the generator ends at y %d but the world at %d, so no terrain is made between them", genTop, top)
	}
}

// A cover says how much of one level is ground.
type cover uint8

const (
	unknownGround cover = iota
	noGround
	someGround
	allGround
)

// groundAt samples a dimension's terrain at one height.
func (w *worldCheck) groundAt(r presetDimension, y int32) cover {
	level, err := w.sampleLevel(r.id, r.preset, y-r.outline.MinY)
	isOpen := func(s block.State) bool { return s == block.Air || s == r.outline.DefaultFluid }
	switch {
	case err != nil:
		return unknownGround
	case !slices.ContainsFunc(level, isOpen):
		return allGround
	case len(slices.DeleteFunc(level, isOpen)) == 0:
		return noGround
	}
	return someGround
}

// sampleLevel returns the block at some height above a dimension's bottom, in columns that lie far apart.
func (c *checker) sampleLevel(dimension, preset string, aboveBottom int32) ([]block.State, error) {
	const columns, stride = 32, 211
	made, err := c.registry.Terrain(dimension, terrain.Options{WorldPreset: preset})
	if err != nil {
		return nil, err
	}
	var level []block.State
	for i := range int32(columns) {
		column, err := made.Column(c.ctx, i*stride, i%4*stride)
		if err != nil {
			return nil, err
		}
		level = append(level, column[aboveBottom])
	}
	return level, nil
}
