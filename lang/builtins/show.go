package builtins

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/decoration"
	"hzsh/runtime/lookup"
	"hzsh/runtime/pack"
	"hzsh/runtime/place"
	"hzsh/runtime/render"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

var showFunc = &bind.Func{
	Name: "show", Do: show,
	Doc: "Draws a run, a world, a feature, a biome or a map, on the screen or in a file. " +
		"A feature is placed in a world of its own that suits it. A biome is decorated where it generates, as by hzsh decorate --biome. A list makes a contact sheet.",
	Params: []bind.Param{
		bind.Arg("what", "a run, a world, a feature, a placed feature, a biome, the id of one of those three, or a list of these; or a map, or what stats or worlds.count returned").
			Completing(placeableHint + "," + datapack.Biomes),
		bind.Opt("a", "None", "one corner of the box to draw; by default the box suits the subject"),
		bind.Opt("b", "None", "the opposite corner"),
		bind.Keyword("view", `"auto"`, `iso, top, front, side, or a slice: x, y, z, or as "y=64"`).Completing(wordsHint(render.View{}.Names())),
		bind.Keyword("terrain", `"auto"`, "what becomes of unchanged blocks: keep, cut or hide").Completing(wordsHint(render.TerrainAuto.Names())),
		bind.Keyword("turn", "0", "quarter turns of the isometric view"),
		bind.Keyword("size", "None", "the longer side of a PNG in pixels, or the width of text in columns"),
		bind.Keyword("before", "False", "whether to draw the world before the run beside the result"),
		bind.Keyword("seed", "0", "the seed of the world in which a feature is placed, or a biome decorated"),
		bind.Keyword("out", "None", "a file to write in place of the screen: .png, or .html for a page that replays the run"),
	},
}

// A selfDrawing is a report that has a picture of its own, such as a map.
type selfDrawing interface {
	show(c *bind.Call, out string) error
}

func show(c *bind.Call) (starlark.Value, error) {
	var what starlark.Value
	var a, b *geom.Pos
	var o render.Options
	var view, out string
	var seed int64
	err := c.Unpack(&what, &a, &b, &view, enumArg(&o.Terrain), &o.Turn, &o.Size, &o.Before, &seed, &out)
	if err != nil {
		return nil, err
	}
	if o.View, err = render.ParseView(view); err != nil {
		return nil, fmt.Errorf("view: %w", err)
	}
	if (a == nil) != (b == nil) {
		return nil, errors.New("got one corner, want both a and b")
	} else if a != nil {
		o.Box = new(geom.Between(*a, *b))
	}
	if report, isReport := what.(selfDrawing); isReport {
		return starlark.None, report.show(c, out)
	}
	subjects, err := subjectsOf(c, what, seed)
	if err != nil {
		return nil, err
	}
	s := sessionOf(c)
	if out != "" {
		return starlark.None, render.WriteFile(c.Context(), s.target(out, false), o, subjects...)
	}
	return starlark.None, s.draw(c.Context(), s.Screen(), render.Drawing{Options: o, Subjects: subjects})
}

// subjectsOf returns one subject, or one for each element of a list, labelled by its index.
func subjectsOf(c *bind.Call, what starlark.Value, seed int64) ([]render.Subject, error) {
	list, many := bind.Elements(what)
	if !many {
		subject, err := subjectOf(c, what, seed)
		return []render.Subject{subject}, err
	}
	if list.Len() > render.MaxSubjects {
		return nil, fmt.Errorf("got %d things to draw, want at most %d", list.Len(), render.MaxSubjects)
	}
	subjects := make([]render.Subject, list.Len())
	for i := range subjects {
		subject, err := subjectOf(c, list.Index(i), seed)
		if err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
		subject.Label = fmt.Sprintf("%d: %s", i, resource.Short(subject.Title))
		subject.Title = "contact sheet"
		subjects[i] = subject
	}
	return subjects, nil
}

func subjectOf(c *bind.Call, what starlark.Value, seed int64) (render.Subject, error) {
	switch what := what.(type) {
	case runValue:
		return render.OfRun(what.Run), nil
	case worldValue:
		return render.Subject{Title: "world", World: what.Fork().Blocks()}, nil
	case definition:
		if b, isBiome := what.def.(*biome.Biome); isBiome {
			return biomeToShow(c, b, seed)
		}
		return placeToShow(c, what, seed)
	case starlark.String:
		return idToShow(c, what, seed)
	case chain:
		return placeToShow(c, what, seed)
	}
	return render.Subject{}, fmt.Errorf("got %s, want a run, a world, a feature, a placed feature, a biome or an id", bind.Brief(what))
}

func placeToShow(c *bind.Call, what starlark.Value, seed int64) (render.Subject, error) {
	var def codec.Definition
	if err := placeableArg(c, &def)(what); err != nil {
		return render.Subject{}, err
	}
	where := scenario.Request{Workspace: sessionOf(c).workspace, Spec: worldspec.Spec{}.WithSeed(seed)}
	result, err := place.Request{Where: where, What: def}.Run(c.Context())
	if err != nil {
		return render.Subject{}, err
	}
	return render.OfRun(result.Run), result.Run.Err
}

// idToShow takes an id for a feature's if it can, and else for a biome's.
func idToShow(c *bind.Call, id starlark.String, seed int64) (render.Subject, error) {
	subject, err := placeToShow(c, id, seed)
	s := sessionOf(c)
	if mistake, ok := errors.AsType[*lookup.NotFeature](err); ok && mistake.Registry == datapack.Biomes {
		return decorateToShow(c, withPacksInMaking(s.workspace, s.resolver), mistake.ID, mistake.ID, seed)
	}
	if missing, ok := errors.AsType[*codec.Problem](err); ok && missing.Code == codec.UnknownID && missing.Fix == "" {
		noBiome := s.resolver.Exists(datapack.Biomes, string(id))
		if problem, ok := errors.AsType[*codec.Problem](noBiome); ok && problem.Suggestion != "" {
			return subject, noBiome
		}
	}
	return subject, err
}

func biomeToShow(c *bind.Call, b *biome.Biome, seed int64) (render.Subject, error) {
	s := sessionOf(c)
	ws, id, err := decoration.WithBiome(withPacksInMaking(s.workspace, s.resolver), b)
	if err != nil {
		return render.Subject{}, err
	}
	title := b.Title()
	if b.ID() == "" && b.Origin() != "" {
		title = b.Origin() + ", changed"
	}
	return decorateToShow(c, ws, id, title, seed)
}

func decorateToShow(c *bind.Call, ws *workspace.Workspace, id, title string, seed int64) (render.Subject, error) {
	result, err := decoration.OfBiome(c.Context(), ws, id, seed, sessionOf(c).config.Jobs)
	if err != nil {
		return render.Subject{}, err
	}
	subject := render.OfRun(result.Run)
	subject.Title = title
	return subject, result.Run.Err
}

// withPacksInMaking returns ws with the packs that a script is building or editing, which may have
// a biome's tags and its place in the world. One that cannot be loaded yet is left out.
func withPacksInMaking(ws *workspace.Workspace, resolver codec.Resolver) *workspace.Workspace {
	builder, isBuilder := resolver.(*pack.Builder)
	if !isBuilder {
		return ws
	}
	ws = withPacksInMaking(ws, builder.Resolver)
	if with, err := builder.Use(ws); err == nil {
		return with
	}
	return ws
}
