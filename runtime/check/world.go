package check

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/layout"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

const (
	heightMismatch  codec.Code = "height-mismatch"
	structureUnused codec.Code = "structure-unused"
	structureEmpty  codec.Code = "structure-empty"
	exclusionCycle  codec.Code = "exclusion-cycle"
	jigsawDeadEnd   codec.Code = "jigsaw-dead-end"
)

var worldCodes = []codec.Code{heightMismatch, structureUnused, structureEmpty, exclusionCycle, jigsawDeadEnd}

// worldSchema adds the families that only a check reads.
var worldSchema = codec.NewSchema(slices.Concat(datapack.Schema.Families, layout.Families())...)

// A worldCheck is the part of a run that reads what hzsh does not generate from.
type worldCheck struct {
	*checker
	hasMods bool

	// What is sound of the files that the game would read, its own included.
	structures []sourced[layout.Structure]
	sets       []sourced[layout.Set]
	pools      []sourced[layout.Pool]

	paths map[*datapack.Pack][]string
}

// A sourced is a decoded value, and where it is from.
type sourced[T any] struct {
	value T
	file  *datapack.File
	id    string // "" if it is written out inside something else
}

// checkWorld reads all of the files that shape a world, and holds them against each other.
func (c *checker) checkWorld() {
	w := &worldCheck{checker: c, paths: map[*datapack.Pack][]string{}}
	w.hasMods = slices.ContainsFunc(c.packs(), func(pack *datapack.Pack) bool { return pack.Mod })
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
	case datapack.DimensionTypes:
		w.readDimensionType(file, root)
	case datapack.Dimensions:
		w.readDimension(file, root)
	case datapack.WorldPresets:
		for _, dimension := range root.Get("dimensions").Children() {
			w.readDimension(file, dimension)
		}
	}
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
	if generator := dimension.Get("generator"); idIn(generator.Get("type")) == "minecraft:flat" {
		w.readFlatSettings(file, generator.Get("settings"))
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

// readDated decodes a part of a file as the versions that its pack declares would, and reports what they make of it.
func readDated[T any](w *worldCheck, file *datapack.File, n *jsontree.Node) T {
	pack := file.Pack
	source := dated.File{
		ID: file.ID, Root: n, Lowest: pack.Lowest, Highest: pack.Format, WrittenFor: pack.WrittenFor, HasMods: w.hasMods,
	}
	if pack.Inferred && !pack.Vanilla {
		source.Lowest = upgrade.Oldest
		source.Highest = upgrade.Current
	}
	value, verdict := dated.Read[T](worldSchema, trustingResolver{w.registry, w, pack}, source)
	if slices.Contains(w.packs(), pack) {
		w.reportVerdict(file, verdict)
	}
	return value
}

func (w *worldCheck) reportVerdict(file *datapack.File, verdict dated.Verdict) {
	for _, p := range verdict.Errors {
		w.reportProblem(p, Error)
	}
	if !w.authored[file] {
		return
	}
	for _, p := range verdict.Warnings {
		w.reportProblem(p, Warning)
	}
	if !file.Pack.Inferred && len(verdict.Errors) == 0 {
		w.reportOutdated(file, verdict.Partial)
	}
}

// reportOutdated tells of the gravest thing that only some declared versions refuse or
// ignore. One such finding is enough for a file, since the cure is the same for all.
func (w *worldCheck) reportOutdated(file *datapack.File, partial []dated.Partial) {
	pack := file.Pack
	if pack.Meta.Get("overlays") != nil {
		// The earlier versions may well be given another file.
		partial = slices.DeleteFunc(partial, func(p dated.Partial) bool { return p.Format == pack.Lowest })
	}
	saidBefore := func(f Finding) bool { return f.Code == outdated && f.File == file.Name() }
	if len(partial) == 0 || slices.ContainsFunc(w.findings, saidBefore) {
		return
	}
	p := partial[max(0, slices.IndexFunc(partial, func(p dated.Partial) bool { return p.Refused }))]
	message := fmt.Sprintf("%s; the pack declares %s to %s", p.Message, pack.Lowest.Version(), pack.Format.Version())
	if p.Refused {
		message += ", and " + p.Format.Version() + " refuses the file"
	} else if len(partial) > 1 {
		var keys []string
		for _, other := range partial[1:] {
			keys = append(keys, other.UnknownKey)
		}
		message += "\nthe later versions also ignore " + strings.Join(resource.Distinct(keys), ", ")
	}
	fix := "add an overlay for the later versions, or lower the declared format"
	if p.Format == pack.Lowest {
		fix = "add an overlay for the earlier versions, or raise the lowest declared format"
	}
	w.add(w.at(p.Place, Warning, outdated, message, fix))
}
