package datapack

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// Registries returns the registries whose files are read, tags included.
func Registries() []string { return slices.Clone(registries) }

// Noun names what a registry holds, such as "placed feature" or "block tag".
func Noun(registry string) string {
	if tagged, ok := TaggedBy(registry); ok {
		return Noun(tagged) + " tag"
	}
	return strings.ReplaceAll(path.Base(registry), "_", " ")
}

// Exists returns nil if the registry has the id. Otherwise its error is a
// *codec.Problem with the likeliest cause.
func (s *Stack) Exists(registry, id string) error {
	if s.Has(registry, id) {
		return nil
	}
	id = resource.Qualify(id)
	p := &codec.Problem{Code: codec.UnknownID, Message: Noun(registry) + " " + id + " does not exist"}
	p.BuiltIn = inCode(registry)
	versions, other := s.files[registry][id], confusedWith[registry]
	closest := suggest.Closest(id, s.IDs(registry))
	gamePath, inGame := resource.Short(id), resource.InGame(id)
	change, retired := upgrade.IDHistory(registry, id)
	switch {
	case len(versions) > 0 && versions[len(versions)-1].HiddenBy == nil:
		top := versions[len(versions)-1]
		p.Fix = "the load condition of " + top.Name() + " fails: " + top.Conditions().Reason
	case len(versions) > 0:
		p.Fix = "the filter of " + versions[len(versions)-1].HiddenBy.Name + " hides it"
	case retired && s.Vanilla() != nil:
		p.Message, p.Fix = p.Message+": "+change.Message, change.Fix
	case other != "" && s.Has(other, id):
		p.Code, p.Message = codec.WrongRegistry, fmt.Sprintf("%s is a %s, want a %s", id, Noun(other), Noun(registry))
		p.Fix = confusionFix[registry]
		p.BuiltIn = inCode(other)
	case s.Vanilla() == nil && inGame && !inCode(registry) && !strings.HasSuffix(closest, ":"+gamePath):
		p.Message, p.Fix = Noun(registry)+" "+id+" is not built in", s.noGameData()
		p.NeedsGameData = true
	case s.Has(TagsOf(registry), id):
		p.Fix = "for the tag, write #" + id
	case registry == Blocks && upgrade.NewBlockName(id) != "":
		p.Suggest(upgrade.NewBlockName(id))
	default:
		p.Suggest(closest)
	}
	return p
}

// confusedWith gives the registry whose ids are written by mistake for another's.
var confusedWith = map[string]string{Features: PlacedFeatures, PlacedFeatures: Features, StateProviders: Blocks}

var confusionFix = map[string]string{
	Features:       "name the feature that it places",
	PlacedFeatures: `wrap it in a placed feature: {"feature": ..., "placement": [...]}`,
	StateProviders: `a string here names a file; for a block, write {"id": ...}`,
}
