package layout

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/value"
)

// An Alias says which pool a jigsaw block gets when it names another.
type Alias interface {
	codec.Definition
	// Targets returns every pool that it may give.
	Targets() []dated.Name
	// binds returns the names that it may bind, and reports any that it can bind twice.
	binds(d *codec.Decoder) []dated.Name
}

var aliases = newFamily[Alias](
	dispatch{noun: "pool alias", typeKey: "type", standIns: "{}"},
	"A pool that stands for another throughout one structure.",
	codec.Declare[directAlias]("direct", "Always the same pool."),
	codec.Declare[randomAlias]("random", "A pool that is picked for each structure."),
	codec.Declare[aliasGroups]("random_group", "Several aliases that are picked together."),
	codec.Declare[modsAlias](modsType, "What a mod's code picks."),
)

// bind returns the names that some aliases bind side by side, and reports those that two of them bind.
func bind(d *codec.Decoder, list []Alias) (bound []dated.Name) {
	for _, alias := range list {
		own := alias.binds(d)
		for _, name := range own {
			if slices.ContainsFunc(bound, func(earlier dated.Name) bool { return earlier.ID == name.ID }) {
				d.Fail(&jsontree.Node{Place: name.Place}, &codec.Problem{
					Code:    codec.InvalidValue,
					Message: "the alias " + name.ID + " is bound twice, so the game crashes when the structure starts",
					Fix:     "bind it once, or once in each group of a random_group",
				})
			}
		}
		bound = append(bound, own...)
	}
	return bound
}

type directAlias struct {
	codec.Def
	Alias  dated.Name `doc:"What jigsaw blocks name."`
	Target dated.Name `doc:"The pool that they get."`
}

func (a *directAlias) Targets() []dated.Name             { return []dated.Name{a.Target} }
func (a *directAlias) binds(*codec.Decoder) []dated.Name { return []dated.Name{a.Alias} }

type randomAlias struct {
	codec.Def
	Alias   dated.Name                 `doc:"What jigsaw blocks name."`
	Choices value.Weighted[dated.Name] `key:"targets" nonempty:"true" doc:"The pools that they may get."`
}

func (a *randomAlias) Targets() (targets []dated.Name) {
	for _, entry := range a.Choices.Entries {
		targets = append(targets, entry.Data)
	}
	return targets
}

func (a *randomAlias) binds(*codec.Decoder) []dated.Name { return []dated.Name{a.Alias} }

type aliasGroups struct {
	codec.Def
	Groups value.Weighted[[]Alias] `nonempty:"true" doc:"The lists of aliases, of which one holds."`
}

func (a *aliasGroups) Targets() (targets []dated.Name) {
	for _, group := range a.Groups.Entries {
		for _, alias := range group.Data {
			targets = append(targets, alias.Targets()...)
		}
	}
	return targets
}

func (a *aliasGroups) binds(d *codec.Decoder) (bound []dated.Name) {
	for _, group := range a.Groups.Entries {
		bound = append(bound, bind(d, group.Data)...)
	}
	return bound
}

type modsAlias struct{ codec.Def }

func (*modsAlias) Targets() []dated.Name             { return nil }
func (*modsAlias) binds(*codec.Decoder) []dated.Name { return nil }
