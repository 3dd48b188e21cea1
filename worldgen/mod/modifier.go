package mod

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// Lithostitched is the id and the namespace of a library that brings modifiers to every loader.
const Lithostitched = "lithostitched"

// The folders of modifiers, under data/<namespace>/.
const (
	NeoForgeModifiers      = "neoforge/biome_modifier"
	ForgeModifiers         = "forge/biome_modifier"
	LithostitchedModifiers = "lithostitched/worldgen_modifier"
)

// ModifierFolders lists them all.
var ModifierFolders = []string{NeoForgeModifiers, ForgeModifiers, LithostitchedModifiers}

// ModifierFolder returns the folder of the loader's own modifiers, or "" if it has none.
func (l Loader) ModifierFolder() string {
	switch l {
	case NeoForge:
		return NeoForgeModifiers
	case Forge:
		return ForgeModifiers
	}
	return ""
}

// An Action is what a modifier does.
type Action uint8

// The actions.
const (
	Nothing Action = iota // or nothing that hzsh models, as with mobs, colours and structures
	AddFeatures
	RemoveFeatures
	AddCarvers
	RemoveCarvers
	ReplaceClimate
	StackFeature    // runs Stacked after each of the Features
	RedirectFeature // gives the placed feature in Features another feature, Stacked
	ChangesTerrain  // in a way that hzsh does not follow
	NeedsCode       // its type is a mod's, or is one that hzsh cannot run
)

// A Modifier is a file that changes biomes as the server starts. Sets of features and
// of carvers are left as JSON, so that a biome can be listed without decoding any.
type Modifier struct {
	Type     string
	Action   Action
	Priority int // Lithostitched's: on Fabric the lowest acts first

	Biomes   []string
	Features *jsontree.Node
	Steps    []int // of decoration
	Carvers  *jsontree.Node
	Climate  Climate
	Stacked  *jsontree.Node
	Always   bool // Stacked runs even if the base fails
}

// A declaration is the fields of one type of modifier.
type declaration interface{ modifier() Modifier }

type decoder func(c codec.Codec, id string, fields *jsontree.Node) (Modifier, error)

func declare[T declaration]() decoder {
	return func(c codec.Codec, id string, fields *jsontree.Node) (Modifier, error) {
		declared, err := codec.DecodeValue[T](c, id, fields)
		return declared.modifier(), err
	}
}

// unread is for a type whose fields hzsh does not look at.
func unread(action Action) decoder {
	return func(codec.Codec, string, *jsontree.Node) (Modifier, error) { return Modifier{Action: action}, nil }
}

// modifierTypes gives the types of each folder, without their namespace, which is the folder's first name.
var modifierTypes = map[string]map[string]decoder{
	ForgeModifiers:         forgeTypes,
	NeoForgeModifiers:      neoForgeTypes(),
	LithostitchedModifiers: lithostitchedTypes(),
}

var forgeTypes = map[string]decoder{
	"none":            unread(Nothing),
	"add_features":    declare[addFeatures](),
	"remove_features": declare[removeFeatures](),
	"add_spawns":      declare[addSpawns](),
	"remove_spawns":   declare[removeSpawns](),
}

func neoForgeTypes() map[string]decoder {
	types := map[string]decoder{
		"add_carvers":        declare[addCarvers](),
		"remove_carvers":     declare[removeCarvers](),
		"add_spawn_costs":    declare[addSpawnCosts](),
		"remove_spawn_costs": declare[removeSpawns](),
	}
	maps.Copy(types, forgeTypes)
	return types
}

func lithostitchedTypes() map[string]decoder {
	types := map[string]decoder{
		"add_features":     declare[addFeatures](),
		"remove_features":  declare[removeFromStep](),
		"stack_feature":    declare[stackFeature](),
		"redirect_feature": declare[redirectFeature](),
		"replace_climate":  declare[replaceClimate](),
	}
	for name := range strings.FieldsSeq(`no_op add_biome_spawns remove_biome_spawns add_spawn_costs replace_effects
		add_structure_set_entries remove_structure_set_entries remove_structures_from_structure_set add_structure_templates
		add_template_pool_elements set_pool_aliases set_pool_element_processors set_structure_spawn_condition`) {
		types[name] = unread(Nothing)
	}
	for _, name := range []string{"add_surface_rule", "wrap_density_function", "wrap_noise_router"} {
		types[name] = unread(ChangesTerrain)
	}
	return types
}

// DecodeModifier decodes the file of a modifier in one of the ModifierFolders. After
// an error, which is codec.Problems, the modifier does Nothing.
func DecodeModifier(c codec.Codec, folder, id string, root *jsontree.Node) (Modifier, error) {
	kind := root.Get("type")
	if !kind.Is(jsontree.String) {
		at := cmp.Or(kind, root)
		problem := codec.ProblemAt(at, codec.InvalidValue, `got %s, want a modifier with "type"`, at.Describe())
		return Modifier{}, codec.Problems{problem}
	}
	decode, problem := typeOf(folder, kind)
	if problem != nil {
		return Modifier{Type: kind.Text}, codec.Problems{problem}
	}
	fields := root.Clone()
	fields.Remove("type")
	var priority *int32
	var priorityErr error
	if folder == LithostitchedModifiers {
		fields.Remove("predicate")
		if n := fields.Remove("priority"); n != nil {
			priority, priorityErr = codec.DecodeValue[*int32](c, id, n)
		}
	}
	m, err := decode(c, id, fields)
	if problems := joinProblems(err, priorityErr); problems != nil {
		return Modifier{Type: kind.Text}, problems
	}
	m.Type = kind.Text
	switch {
	case priority != nil:
		m.Priority = int(*priority)
	case m.Action == RemoveFeatures:
		m.Priority = 2000
	default:
		m.Priority = 1000
	}
	return m, nil
}

func joinProblems(errs ...error) (all codec.Problems) {
	for _, err := range errs {
		problems, _ := errors.AsType[codec.Problems](err)
		all = append(all, problems...)
	}
	return all
}

// typeOf finds a type among those of a folder.
func typeOf(folder string, kind *jsontree.Node) (decoder, *codec.Problem) {
	own, _, _ := strings.Cut(folder, "/")
	id, types := resource.Split(kind.Text), modifierTypes[folder]
	isSingular := id.Namespace == own && types[id.Path+"s"] != nil
	isMistake := id.Namespace == resource.Minecraft || IsLoaderID(kind.Text) || isSingular
	closest := suggest.Closest(id.Path, slices.Sorted(maps.Keys(types)))
	switch {
	case id.Namespace == own && types[id.Path] != nil:
		return types[id.Path], nil
	case !isMistake:
		return unread(NeedsCode), nil // Lithostitched too gains types with each release
	}
	problem := codec.ProblemAt(kind, codec.UnknownType, "%s/ has no modifier of the type %s", folder, kind.Text)
	if types[id.Path] != nil {
		closest = id.Path
	}
	if closest != "" {
		problem.Suggest(own + ":" + closest)
	}
	return nil, problem
}
