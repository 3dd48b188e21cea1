package mod

import (
	"regexp"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// An Environment is what a load condition can ask about.
type Environment struct {
	Loader Loader
	Format upgrade.Format
	Mods   []string // that are loaded, or that a loaded one requires
}

var fabricModule = regexp.MustCompile(`^fabric-.*-v\d+$`)

// HasMod reports whether a mod is there. The game and the loader count as mods.
func (e Environment) HasMod(id string) bool {
	isPartOfAPI := e.Loader.IsFabricLike() && fabricModule.MatchString(id)
	return id == gameID || isPartOfAPI || slices.Contains(e.Mods, id) || slices.Contains(e.Loader.mods(), id)
}

// An Outcome is whether a condition holds. They are ordered so that "and" is the
// least of its parts, and "or" the greatest.
type Outcome int8

// The outcomes. The zero value is that of a file with no conditions.
const (
	Fails     Outcome = -2
	Undecided Outcome = -1 // only a mod's code, or the running game, could tell
	Holds     Outcome = 0
)

func outcomeOf(holds bool) Outcome {
	if holds {
		return Holds
	}
	return Fails
}

// A Verdict is what becomes of a file or an overlay that may have load conditions.
type Verdict struct {
	Outcome  Outcome
	Reason   string         // what decided it, as "the mod terralith is not loaded"
	Place    jsontree.Place // of that condition
	Errors   codec.Problems // for which the loader refuses the pack
	Warnings codec.Problems
}

// A dialect is one way to write conditions.
type dialect struct {
	namespace string // of its types
	typeKey   string
}

var (
	neoForgeDialect      = dialect{"neoforge", "type"}
	forgeDialect         = dialect{"forge", "type"}
	fabricDialect        = dialect{"fabric", "condition"}
	lithostitchedDialect = dialect{Lithostitched, "type"}
)

// A conditionKey is a key that holds conditions at the top of a file.
type conditionKey struct {
	key          string
	loader       Loader
	dialect      dialect
	since, until upgrade.Format // the versions that heed it in worldgen files
}

var conditionKeys = []conditionKey{
	{"neoforge:conditions", NeoForge, neoForgeDialect, upgrade.Oldest, upgrade.Current},
	{"forge:conditions", Forge, forgeDialect, upgrade.Oldest, upgrade.FormatOf("1.20.1")},
	{"forge:condition", Forge, forgeDialect, upgrade.FormatOf("1.20.2"), upgrade.Current},
	{"fabric:load_conditions", Fabric, fabricDialect, upgrade.FormatOf("1.20.6"), upgrade.Current},
}

// JudgeFile follows the load conditions of a worldgen file. With no loader, it takes
// the file to be meant for the first whose conditions it has.
func (e Environment) JudgeFile(root *jsontree.Node) Verdict {
	j := judge{Environment: e}
	result := answer{outcome: Holds}
	var ignored *conditionKey
	heeded := false
	for _, k := range conditionKeys {
		conditions := root.Get(k.key)
		if conditions != nil && j.Loader == NoLoader {
			j.Loader = k.loader
		}
		switch {
		case conditions == nil || !j.Loader.Runs(k.loader):
		case e.Format < k.since || e.Format > k.until:
			ignored = &k
		default:
			j.dialect = k.dialect
			result, heeded = j.all(conditions), true
		}
	}
	if ignored != nil && !heeded {
		warning := codec.ProblemAt(root.Get(ignored.key), codec.UnknownField,
			"%v for %s ignores %s in worldgen files, so this one always loads", j.Loader, e.Format.Version(), ignored.key)
		j.Warnings = append(j.Warnings, warning)
	}
	if HasPredicate(root) && result.outcome != Fails {
		j.dialect = lithostitchedDialect
		result = least(result, j.condition(root.Get("predicate")))
	}
	return j.verdict(result)
}

// HasPredicate reports whether a file has a load condition of Lithostitched's.
func HasPredicate(root *jsontree.Node) bool {
	kind := root.Get("predicate").Get("type")
	return kind.Is(jsontree.String) && resource.Split(kind.Text).Namespace == Lithostitched
}

// ConditionsIn returns a file's load conditions, for any loader, or nil.
func ConditionsIn(root *jsontree.Node) *jsontree.Node {
	for _, k := range conditionKeys {
		if conditions := root.Get(k.key); conditions != nil {
			return conditions
		}
	}
	return nil
}

// The sections of pack.mcmeta that list conditional overlays.
const (
	NeoForgeOverlays = "neoforge:overlays"
	FabricOverlays   = "fabric:overlays"
)

// OverlaySectionsSince is the first format in which loaders read those sections.
var OverlaySectionsSince = upgrade.FormatOf("1.21")

// OverlaySection returns the section of conditional overlays that the loader reads, or "".
func (e Environment) OverlaySection() string {
	switch {
	case e.Format < OverlaySectionsSince:
		return ""
	case e.Loader == NeoForge:
		return NeoForgeOverlays
	case e.Loader.IsFabricLike():
		return FabricOverlays
	}
	return ""
}

// JudgeOverlay follows the conditions of an entry in a section of overlays.
func (e Environment) JudgeOverlay(section string, entry *jsontree.Node) Verdict {
	j := judge{Environment: e, dialect: neoForgeDialect}
	conditions := entry.Get("neoforge:conditions")
	if section == FabricOverlays {
		j.dialect = fabricDialect
		conditions = entry.Get("condition")
	} else if e.Loader != NeoForge || e.Format < upgrade.FormatOf("1.20.4") {
		conditions = nil
	}
	if conditions == nil {
		return Verdict{}
	}
	return j.verdict(j.all(conditions))
}
