package datapack

import (
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// The registries whose files are read, each named by its folder in 26.3. The
// tags of one are in the registry that TagsOf names.
const (
	Features           = "worldgen/feature"
	PlacedFeatures     = "worldgen/placed_feature"
	StateProviders     = "worldgen/block_state_provider"
	ProcessorLists     = "worldgen/processor_list"
	Biomes             = codec.BiomeRegistry
	TemplatePools      = "worldgen/template_pool"
	Templates          = "structure"
	Structures         = "worldgen/structure"
	StructureSets      = "worldgen/structure_set"
	FlatPresets        = "worldgen/flat_level_generator_preset"
	Dimensions         = "dimension"
	DimensionTypes     = "dimension_type"
	NoiseSettings      = "worldgen/noise_settings"
	WorldPresets       = "worldgen/world_preset"
	Noises             = "worldgen/noise"
	Densities          = "worldgen/density_function"
	MaterialRules      = "worldgen/material_rule"
	MaterialConditions = "worldgen/material_condition"
	Carvers            = "worldgen/carver"
	BiomeLists         = "worldgen/multi_noise_biome_source_parameter_list"
)

// TerrainParts lists the registries of terrain that a dimension or a biome can lead to.
var TerrainParts = []string{Noises, Densities, MaterialRules, MaterialConditions, Carvers, NoiseSettings, DimensionTypes, BiomeLists}

// The registries that the game keeps in code, and that have only tags in files.
const (
	Blocks = codec.BlockRegistry
	Fluids = codec.FluidRegistry
)

func inCode(registry string) bool { return registry == Blocks || registry == Fluids }

const tagFolder = "tags/"

// TagsOf names the registry of a registry's tag files.
func TagsOf(registry string) string { return tagFolder + registry }

// TaggedBy undoes TagsOf. It reports false for a registry that holds no tags.
func TaggedBy(registry string) (tagged string, isTag bool) {
	return strings.CutPrefix(registry, tagFolder)
}

func holdsTags(registry string) bool { return strings.HasPrefix(registry, tagFolder) }

var registries = []string{
	Features, PlacedFeatures, StateProviders, ProcessorLists, Biomes, TemplatePools, Templates,
	Dimensions, DimensionTypes, NoiseSettings, WorldPresets, BiomeLists,
	Noises, Densities, MaterialRules, MaterialConditions, Carvers, TagsOf(Carvers),
	TagsOf(Blocks), TagsOf(Fluids), TagsOf(Features), TagsOf(PlacedFeatures), TagsOf(StateProviders), TagsOf(Biomes),
	Structures, StructureSets, FlatPresets,
	TagsOf(Structures), TagsOf(StructureSets), TagsOf(FlatPresets), TagsOf(WorldPresets),
	TagsOf(TemplatePools), TagsOf(ProcessorLists),
	mod.NeoForgeModifiers, mod.ForgeModifiers, mod.LithostitchedModifiers,
}

// A File is one pack's version of a resource or a tag. Its fields are for
// reading only.
type File struct {
	Pack     *Pack
	Path     string // within the pack
	Registry string
	ID       string // in 26.3, which may have renamed it
	HiddenBy *Pack  // the later pack whose filter hides it, or nil

	folder    string // under data/<namespace>/
	namespace string
	name      string // under folder, with the extension
	stack     *Stack
	original  once.Value[*jsontree.Node]
	upgraded  once.Value[upgraded]
	outlined  once.Value[upgraded]
	verdict   once.Value[mod.Verdict]
}

// Name returns the file's path as users know it.
func (f *File) Name() string { return f.Pack.files.Describe(f.Path) }

// Bytes reads the file.
func (f *File) Bytes() ([]byte, error) { return f.Pack.ReadFile(f.Path) }

// Original returns the file's JSON as it was written, parsed as strictly as its
// pack's version of the game would. The tree is shared and must not be changed.
// An error is codec.Problems.
func (f *File) Original() (*jsontree.Node, error) {
	return f.original.Try(func() (*jsontree.Node, error) {
		root, err := f.parse()
		if err != nil {
			problem := unreadable(f.ID, err)
			problem.ReadError = strings.TrimPrefix(problem.Message, f.Name()+": ")
			return nil, codec.Problems{problem}
		}
		return root, nil
	})
}

func (f *File) parse() (*jsontree.Node, error) {
	data, err := f.Pack.readJSON(f.Path)
	if err != nil {
		return nil, err
	}
	if f.Pack.WrittenFor.Lenient() {
		return jsontree.ParseLenient(f.Name(), data)
	}
	return jsontree.Parse(f.Name(), data)
}

// Conditions returns what the stack's loader makes of the file's load conditions.
// Tags and templates can have none. A file that is undecided is loaded.
func (f *File) Conditions() mod.Verdict {
	if f.Pack.Vanilla || f.Registry == Templates || holdsTags(f.Registry) {
		return mod.Verdict{}
	}
	return f.verdict.Get(func() mod.Verdict {
		root, _ := f.Original() // one that does not parse has none
		return f.stack.environment(f.Pack).JudgeFile(root)
	})
}

// pathInLayer is Path, less the folder of the overlay that the file may be in.
func (f *File) pathInLayer() string { return path.Join("data", f.namespace, f.folder, f.name) }

// writtenID returns the id that the file's path gives.
func (f *File) writtenID() string {
	return f.namespace + ":" + strings.TrimSuffix(f.name, path.Ext(f.name))
}

func extensionOf(registry string) string {
	if registry == Templates {
		return ".nbt"
	}
	return ".json"
}

func validID(id string) bool {
	_, err := resource.ParseFull(id)
	return err == nil
}

// walk lists the files under top, without the hidden ones.
func (p *Pack) walk(top string, enter func(dir string) bool) ([]string, error) {
	hidden := func(name string) bool { return archive.Hidden(path.Base(name)) }
	paths, err := p.files.Walk(top, func(dir string) bool { return !hidden(dir) && enter(dir) })
	return slices.DeleteFunc(paths, hidden), err
}

// scan lists the files in the given folders of every namespace of one layer: "."
// or an overlay. It looks nowhere else, since a pack may have a great many
// functions and loot tables.
func (p *Pack) scan(layer string, folders []string) ([]*File, error) {
	top := path.Join(layer, "data")
	split := func(name string) (namespace, rest string) {
		namespace, rest, _ = strings.Cut(name[len(top)+1:], "/")
		return namespace, rest
	}
	paths, err := p.walk(top, func(dir string) bool {
		_, rest := split(dir)
		return rest == "" || slices.ContainsFunc(folders, func(folder string) bool { return within(rest, folder) || within(folder, rest) })
	})
	var files []*File
	for _, name := range paths {
		namespace, rest := split(name)
		if i := slices.IndexFunc(folders, func(folder string) bool { return rest != folder && within(rest, folder) }); i >= 0 {
			files = append(files, &File{Pack: p, Path: name, folder: folders[i], namespace: namespace, name: rest[len(folders[i])+1:]})
		}
	}
	return files, err
}

// within reports whether name is the folder or lies under it.
func within(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return ok && (rest == "" || rest[0] == '/')
}

// layers returns the folders that hold the pack's data folders, lowest first.
func (p *Pack) layers() []string { return append([]string{"."}, p.Overlays...) }

// foldersOf lists where the pack may keep a registry, in order of preference.
// Today's folder is always among them, since authors often leave a stale format
// in pack.mcmeta, which the game only warns of.
func (p *Pack) foldersOf(registry string) []string {
	return append(upgrade.Folders(registry, p.Lowest, p.Format), registry)
}

// buildIndex finds the files that the game would read, lowest layer first.
func (p *Pack) buildIndex() error {
	var folders []string
	for _, registry := range registries {
		folders = append(folders, p.foldersOf(registry)...)
	}
	byFolder := map[string][]*File{}
	for _, layer := range p.layers() {
		files, err := p.scan(layer, folders)
		if err != nil {
			return err
		}
		for _, file := range files {
			byFolder[file.folder] = append(byFolder[file.folder], file)
		}
	}
	for _, registry := range registries {
		// One version of the game reads one folder, so a pack that has both the old
		// and the new is read from only one.
		candidates := p.foldersOf(registry)
		used := max(0, slices.IndexFunc(candidates, func(folder string) bool { return len(byFolder[folder]) > 0 }))
		for _, file := range byFolder[candidates[used]] {
			if path.Ext(file.name) == extensionOf(registry) && validID(file.writtenID()) {
				file.Registry = registry
				file.ID = upgrade.ID(file.forUpgrade(nil))
				p.index = append(p.index, file)
			}
		}
	}
	return nil
}
