package builtins

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/lookup"
	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// This file converts the arguments that several builtins share.

func placeableArg(c *bind.Call, target *codec.Definition) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		switch v := v.(type) {
		case definition:
			*target = v.def
		case starlark.String:
			*target, err = lookup.Placeable(sessionOf(c).resolver, sessionOf(c).workspace, string(v)) // which sees the packs that are being built
		case chain:
			err = errors.New("got modifiers without a feature; end the chain with one, as in chain | features.no_op()")
		default:
			err = fmt.Errorf("got %s, want a feature, a placed feature or an id", bind.Brief(v))
		}
		return err
	}
}

func positiveArg[N int | int64](n *N) func(starlark.Value) error {
	return func(v starlark.Value) error {
		err := bind.Convert(v, n)
		if err == nil && *n < 1 {
			err = fmt.Errorf("got %d, want at least 1", *n)
		}
		return err
	}
}

// jobsArg unpacks a number of cores, which is the session's if it is left out.
func jobsArg(c *bind.Call, jobs *int) func(starlark.Value) error {
	*jobs = sessionOf(c).config.Jobs
	return positiveArg(jobs)
}

const chunksDoc = `a number of chunks, which lie in a square around (0, 0), or an area of chunk x and z such as "-4..3,-4..3"`

// chunksArg unpacks a number of chunks, or text as --chunks takes it.
func chunksArg(chunks *survey.Chunks) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		var n int64
		if text, isText := v.(starlark.String); isText {
			*chunks, err = notation.ParseChunks(string(text))
		} else if bind.Convert(v, &n) == nil {
			*chunks, err = survey.NumberOfChunks(n)
		} else {
			err = survey.NotChunks(bind.Brief(v))
		}
		return err
	}
}

// chunksOrListArg unpacks a list of chunks into list, and anything else as chunksArg does.
func chunksOrListArg(chunks *survey.Chunks, list *[]geom.ChunkPos) func(starlark.Value) error {
	return func(v starlark.Value) error {
		if _, isList := v.(starlark.Iterable); !isList {
			return chunksArg(chunks)(v)
		}
		if err := survey.CheckKept(int64(starlark.Len(v))); err != nil {
			return err
		}
		return bind.Convert(v, list)
	}
}

// chunkListArg is chunksOrListArg for what needs only a list, about (0, 0).
func chunkListArg(list *[]geom.ChunkPos) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var chunks survey.Chunks
		if err := chunksOrListArg(&chunks, list)(v); err != nil || chunks.IsZero() {
			return err
		}
		area, err := chunks.About(geom.ChunkPos{}, 0)
		if err != nil {
			return errors.Unwrap(err) // the caller names the parameter
		}
		if err := survey.CheckKept(area.Count); err != nil {
			return err
		}
		*list = slices.Collect(area.All())
		return nil
	}
}

// stepArg unpacks a decoration step's number, or text as --step takes it.
func stepArg[N int | int32](step *N) func(starlark.Value) error {
	return func(v starlark.Value) error {
		if text, isText := v.(starlark.String); isText {
			n, err := biome.ParseStep(string(text))
			*step = N(n)
			return err
		}
		var n int32
		err := bind.Convert(v, &n)
		*step = N(n)
		return err
	}
}

func worldArg(target **workspace.World) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var w worldValue
		err := bind.Convert(v, &w)
		*target = w.World
		return err
	}
}

func streamArg(target **random.Stream) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var s *stream
		if err := bind.Convert(v, &s); err != nil {
			return err
		}
		*target = s.rand
		return nil
	}
}

// optionalArg leaves a pointer nil if the argument is absent.
func optionalArg[T any](target **T, convert func(*T) func(starlark.Value) error) func(starlark.Value) error {
	return func(v starlark.Value) error {
		*target = new(T)
		return convert(*target)(v)
	}
}

// listArg unpacks a list, or one element that stands for a list.
func listArg[T any](list *[]T, element func(*T) func(starlark.Value) error) func(starlark.Value) error {
	return func(v starlark.Value) error {
		values := []starlark.Value{v}
		if _, many := v.(starlark.Iterable); many {
			if err := bind.Convert(v, &values); err != nil {
				return err
			}
		}
		*list = make([]T, len(values))
		for i, each := range values {
			if err := element(&(*list)[i])(each); err != nil {
				return err
			}
		}
		return nil
	}
}

// inScriptTerms names a parameter where an operation's error names its flag.
func inScriptTerms(err error) error {
	if bad, ok := errors.AsType[*request.ArgError](err); ok {
		return fmt.Errorf("for parameter %s: %w", bad.Name, bad.Err)
	}
	if offer, ok := errors.AsType[*request.Offer](err); ok {
		return fmt.Errorf("%w\n%s=True %s", offer.Err, strings.ReplaceAll(offer.Flag, "-", "_"), offer.Does)
	}
	return err
}
