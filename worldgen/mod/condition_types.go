package mod

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// An answer is the outcome of one condition, and why.
type answer struct {
	outcome Outcome
	reason  string
	place   jsontree.Place
}

func least(a, b answer) answer {
	if b.outcome < a.outcome || b.outcome == a.outcome && a.reason == "" {
		return b
	}
	return a
}

// negated keeps the reason, which states a fact and so serves either way.
func (a answer) negated() answer {
	if a.outcome != Undecided {
		a.outcome = outcomeOf(a.outcome == Fails)
	}
	return a
}

// A judge follows the conditions of one dialect.
type judge struct {
	Environment
	dialect
	Verdict
}

func (j *judge) verdict(a answer) Verdict {
	j.Outcome = a.outcome
	j.Reason = a.reason
	j.Place = a.place
	return j.Verdict
}

// malformed records a condition that the loader cannot read. Fabric logs it and
// carries on; the others refuse the pack.
func (j *judge) malformed(n *jsontree.Node, format string, args ...any) answer {
	problem := codec.ProblemAt(n, codec.InvalidValue, format, args...)
	if j.dialect == fabricDialect {
		problem.Message += "; Fabric logs this, and loads the file"
		j.Warnings = append(j.Warnings, problem)
	} else {
		j.Errors = append(j.Errors, problem)
	}
	return answer{Undecided, "a condition is malformed", n.Place}
}

// listed returns the items of a list, or n itself if it stands for a list of one.
func listed(n *jsontree.Node) []*jsontree.Node {
	if n.Is(jsontree.Array) {
		return n.Items
	}
	return []*jsontree.Node{n}
}

func (j *judge) all(conditions *jsontree.Node) answer { return every(conditions, j.condition) }

// every is the "and" of a test over a list.
func every(list *jsontree.Node, test func(*jsontree.Node) answer) answer {
	result := answer{outcome: Holds, place: list.Place}
	for _, item := range listed(list) {
		result = least(result, test(item))
	}
	return result
}

// some is the "or".
func some(list *jsontree.Node, test func(*jsontree.Node) answer) answer {
	return every(list, func(item *jsontree.Node) answer { return test(item).negated() }).negated()
}

func (j *judge) condition(n *jsontree.Node) answer {
	kind := n.Get(j.typeKey)
	if !kind.Is(jsontree.String) {
		return j.malformed(cmp.Or(kind, n), "got %s, want a condition with %q", n.Describe(), j.typeKey)
	}
	id := resource.Split(kind.Text)
	if id.Namespace != j.namespace {
		if id.Namespace == resource.Minecraft || IsLoaderID(kind.Text) {
			return j.malformed(kind, "got the condition %s, want one of %s: or of a mod", kind.Describe(), j.namespace)
		}
		return answer{Undecided, "only the mod's code can decide " + kind.Text, n.Place}
	}
	types := j.types()
	i := slices.IndexFunc(types, func(t conditionType) bool { return slices.Contains(strings.Fields(t.names), id.Path) })
	switch {
	case i < 0 && j.Format > upgrade.FormatOf("1.21.3") || i < 0 && j.dialect == lithostitchedDialect:
		return answer{Undecided, "hzsh does not know the condition " + kind.Text, n.Place} // it may be a later one
	case i < 0:
		return j.malformed(kind, "unknown condition %s", kind.Text)
	case types[i].field == "":
		return types[i].decide(n)
	case n.Get(types[i].field) == nil:
		return j.malformed(n, "%s is missing %q", kind.Text, types[i].field)
	}
	return types[i].decide(n.Get(types[i].field))
}

// A conditionType decides by one required field. With none, it is given the whole condition.
type conditionType struct {
	names  string // between spaces
	field  string
	decide func(*jsontree.Node) answer
}

func (j *judge) types() []conditionType {
	always := func(n *jsontree.Node) answer { return answer{Holds, "the condition is a constant", n.Place} }
	never := func(n *jsontree.Node) answer { return always(n).negated() }
	not := func(n *jsontree.Node) answer { return j.condition(n).negated() }
	anyHolds := func(n *jsontree.Node) answer { return some(n, j.condition) }
	switch j.dialect {
	case lithostitchedDialect:
		return []conditionType{
			{"true", "", always}, {"not", "predicate", not}, {"all_of", "predicates", j.all}, {"any_of", "predicates", anyHolds},
			{"mod_loaded", "mod_id", j.modLoaded}, {"loader", "loader", j.isLoader},
			{"pack_format", "supported_formats", j.inFormats},
		}
	case fabricDialect:
		return []conditionType{
			{"true", "", always}, {"false", "", never}, {"not", "value", not}, {"and", "values", j.all}, {"or", "values", anyHolds},
			{"all_mods_loaded", "values", func(n *jsontree.Node) answer { return every(n, j.modLoaded) }},
			{"any_mods_loaded", "values", func(n *jsontree.Node) answer { return some(n, j.modLoaded) }},
			{"registry_contains", "", j.registered}, {"tags_populated features_enabled", "", needsGame},
		}
	}
	types := []conditionType{
		{"true", "", always}, {"false", "", never}, {"not", "value", not},
		{"and", "values", j.all}, {"or", "values", anyHolds}, {"mod_loaded", "modid", j.modLoaded},
		{"item_exists", "", j.registered}, {"tag_empty", "tag", j.tagEmpty},
	}
	if j.Format < upgrade.FormatOf("1.21.4") {
		return types
	}
	return append(types, []conditionType{
		{"always", "", always}, {"never", "", never}, {"registered", "", j.registered}, {"feature_flags_enabled", "", needsGame},
	}...)
}

func needsGame(n *jsontree.Node) answer {
	return answer{Undecided, "only the running game can decide it", n.Place}
}

func (j *judge) modLoaded(id *jsontree.Node) answer {
	switch {
	case !id.Is(jsontree.String):
		return j.malformed(id, "got %s, want a mod's id", id.Describe())
	case j.HasMod(id.Text):
		return answer{Holds, "the mod " + id.Text + " is loaded", id.Place}
	}
	return answer{Fails, "the mod " + id.Text + " is not loaded", id.Place}
}

func (j *judge) isLoader(name *jsontree.Node) answer {
	if j.Loader == NoLoader {
		return answer{Undecided, "nothing says which loader the pack is for", name.Place}
	}
	wanted, _ := ParseLoader(name.Text) // one that hzsh does not know is not the one in use
	return answer{outcomeOf(j.Loader.Runs(wanted)), "the loader is " + j.Loader.String(), name.Place}
}

func (j *judge) inFormats(n *jsontree.Node) answer {
	type formats struct{ MinInclusive, MaxInclusive int32 }
	c := codec.Codec{Schema: codec.NewSchema()}
	r, err := codec.DecodeValue[formats](c, "", codec.ExpandRange(n, "min_inclusive", "max_inclusive"))
	if err != nil {
		return j.malformed(n, "got %s, want a format or [lowest, highest]", n.Describe())
	}
	holds := int(r.MinInclusive) <= int(j.Format) && int(j.Format) <= int(r.MaxInclusive)
	return answer{outcomeOf(holds), fmt.Sprint("the pack is read at format ", j.Format), n.Place}
}

// registered can tell of the game's blocks, and of anything from a mod that is not there.
func (j *judge) registered(n *jsontree.Node) answer {
	ids := cmp.Or(n.Get("item"), n.Get("value"), n.Get("values"))
	if ids == nil {
		return j.malformed(n, "the condition names nothing to look for")
	}
	registry := n.Get("registry")
	ofBlocks := registry != nil && resource.Short(registry.Text) == codec.BlockRegistry
	return every(ids, func(id *jsontree.Node) answer {
		namespace := resource.Split(id.Text).Namespace
		_, isBlock := block.Lookup(resource.Qualify(id.Text))
		switch {
		case !j.HasMod(namespace):
			return answer{Fails, "the mod " + namespace + " is not loaded", id.Place}
		case ofBlocks && isBlock && namespace == resource.Minecraft:
			return answer{Holds, "the game has " + id.Text, id.Place}
		}
		return needsGame(id)
	})
}

func (j *judge) tagEmpty(tag *jsontree.Node) answer {
	if j.Format < upgrade.FormatOf("26.1") {
		return j.malformed(tag, "tag_empty cannot be used here, since worldgen files load before tags")
	}
	return needsGame(tag)
}
