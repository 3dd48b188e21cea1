package check

import (
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/density"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/layout"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
)

// worldSchema adds the families that only a check reads.
var worldSchema = codec.NewSchema(slices.Concat(datapack.Schema.Families, layout.Families())...)

// A worldCheck is the part of a run that reads what hzsh does not generate from.
type worldCheck struct {
	*checker
	reported map[jsontree.Place]bool // by the checks before this one

	// What is sound of the files that the game would read, its own included.
	structures []sourced[layout.Structure]
	sets       []sourced[layout.Set]
	pools      []sourced[layout.Pool]

	paths       map[*datapack.Pack][]string
	inModifiers once.Value[map[string]bool]
}

// A sourced is a decoded value, and where it is from.
type sourced[T any] struct {
	value T
	file  *datapack.File
	id    string // "" if it is written out inside something else
}

// checkWorld reads all of the files that shape a world, and holds them against each other.
func (c *checker) checkWorld() {
	w := &worldCheck{checker: c, reported: map[jsontree.Place]bool{}, paths: map[*datapack.Pack][]string{}}
	for _, f := range c.findings {
		if f.Severity != Note && f.Code != duplicateKey && f.Path != "" {
			w.reported[f.place] = true
		}
	}
	for _, file := range c.liveFiles() {
		if root, err := file.Original(); err == nil && c.ctx.Err() == nil {
			w.readFile(file, root)
		}
	}
	w.checkHeights()
	w.checkStructureUse()
	w.checkExclusions()
	w.checkJigsaws()
}

func (w *worldCheck) readFile(file *datapack.File, root *jsontree.Node) {
	switch file.Registry {
	case datapack.Structures:
		w.addStructure(file, file.ID, readDated[layout.Structure](w, file, root))
	case datapack.StructureSets:
		w.addSet(file, readDated[layout.Set](w, file, root))
	case datapack.TemplatePools:
		w.addPool(file, file.ID, readDated[layout.Pool](w, file, root))
	case datapack.FlatPresets:
		readDated[layout.FlatPreset](w, file, root)
		w.readFlatSettings(file, root.Get("settings"))
	case datapack.Biomes:
		if root.Kind == jsontree.Object { // anything else has been reported
			readDated[dated.Record[environment.Biome]](w, file, root)
		}
	case w.registry.Loader().ModifierFolder():
		w.readSpawners(file, root)
	case datapack.DimensionTypes:
		w.readDimensionType(file, root)
	case datapack.NoiseSettings:
		w.decodeIdleFunctions(file, root)
	case datapack.Dimensions:
		w.readDimension(file, root)
	case datapack.WorldPresets:
		for _, dimension := range root.Get("dimensions").Children() {
			w.readDimension(file, dimension)
		}
	}
}

// readSpawners reads the mobs that a loader's own modifier adds.
func (w *worldCheck) readSpawners(file *datapack.File, root *jsontree.Node) {
	spawners := root.Get("spawners")
	if spawners == nil || !mod.IsLoaderID(idIn(root.Get("type"))) {
		return
	}
	if spawners.Kind != jsontree.Array {
		spawners = jsontree.NewArray(spawners)
	}
	readDated[[]dated.Record[environment.Spawn]](w, file, spawners)
}

func (w *worldCheck) addStructure(file *datapack.File, id string, structure layout.Structure) {
	if structure == nil {
		return
	}
	w.structures = append(w.structures, sourced[layout.Structure]{structure, file, id})
	if jigsaw, ok := structure.(*layout.Jigsaw); ok && jigsaw.StartPool.Inline != nil {
		w.addPool(file, "", *jigsaw.StartPool.Inline)
		w.decodeInlinePool(file, jigsaw.StartPool.Place)
	}
}

func (w *worldCheck) addSet(file *datapack.File, set layout.Set) {
	w.sets = append(w.sets, sourced[layout.Set]{set, file, file.ID})
	for _, entry := range set.Structures {
		if entry.Structure.Inline != nil {
			w.addStructure(file, "", *entry.Structure.Inline)
		}
	}
}

func (w *worldCheck) addPool(file *datapack.File, id string, pool layout.Pool) {
	w.pools = append(w.pools, sourced[layout.Pool]{pool, file, id})
	if pool.Fallback.Inline != nil {
		w.addPool(file, "", *pool.Fallback.Inline)
	}
}

// readDimension reads the parts of a dimension that its terrain does not need.
func (w *worldCheck) readDimension(file *datapack.File, dimension *jsontree.Node) {
	w.readDimensionType(file, dimension.Get("type"))
	if generator := dimension.Get("generator"); resource.InGame(idIn(generator.Get("type"))) {
		w.readFlatSettings(file, generator.Get("settings"))
		w.decodeIdleFunctions(file, generator.Get("settings"))
	}
}

// idleFunctions gives the functions of an older noise router that each switch puts to use.
var idleFunctions = []struct{ enabled, keys string }{
	{"aquifers_enabled", "barrier fluid_level_floodedness fluid_level_spread lava"},
	{"ore_veins_enabled", "vein_toggle vein_ridged vein_gap"},
}

// decodeIdleFunctions is for those that are switched off. The upgrade drops them, but their own version loaded them.
func (w *worldCheck) decodeIdleFunctions(file *datapack.File, settings *jsontree.Node) {
	if file.Pack.Format >= dated.V26_3 || !w.authored[file] {
		return
	}
	for _, idle := range idleFunctions {
		if enabled := settings.Get(idle.enabled); enabled == nil || enabled.Text != "false" {
			continue
		}
		for key := range strings.FieldsSeq(idle.keys) {
			if n := settings.Get("noise_router").Get(key); n != nil {
				_, err := w.registry.Codec().Decode(density.Functions, file.Part(datapack.Densities, n))
				w.reportOwn(file, problemsOf(err))
			}
		}
	}
}

// reportOwn reports the problems that are in a file itself. Those of the files that it names have been reported.
func (w *worldCheck) reportOwn(file *datapack.File, problems codec.Problems) {
	for _, p := range w.unreported(problems) {
		if p.Place.File() == file.Name() && w.uncheckedID(p) == "" {
			w.reportProblem(p, Error)
		}
	}
}

func (w *worldCheck) readDimensionType(file *datapack.File, n *jsontree.Node) {
	if n.Is(jsontree.Object) {
		readDated[dated.Record[environment.DimensionType]](w, file, n)
	}
}

func (w *worldCheck) readFlatSettings(file *datapack.File, settings *jsontree.Node) {
	if overrides := settings.Get("structure_overrides"); overrides != nil {
		readDated[layout.Sets](w, file, overrides)
	}
}
