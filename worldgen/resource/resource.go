// Package resource is the ids by which the game names blocks, biomes, features
// and all else.
//
// An id is a namespace and a path, as in minecraft:trees_plains. The game's own
// namespace may be left out wherever an id is written, and a leading # makes it
// the id of a tag.
//
// Registries are keyed by full ids, which are strings that have their namespace.
// ID is for taking one apart or putting one together. The functions on strings
// are for code that only passes ids along.
package resource

import (
	"fmt"
	"slices"
	"strings"
)

// Minecraft is the game's own namespace.
const Minecraft = "minecraft"

const gamePrefix = Minecraft + ":"

// An ID names a resource, or a tag of resources.
type ID struct {
	Namespace string
	Path      string
	Tag       bool
}

// Split takes an id or a #tag apart, without checking its characters. A namespace
// that is missing or empty is the game's.
func Split(text string) ID {
	text, isTag := strings.CutPrefix(text, "#")
	namespace, path, found := strings.Cut(text, ":")
	if !found {
		return ID{Minecraft, text, isTag}
	}
	if namespace == "" {
		namespace = Minecraft
	}
	return ID{namespace, path, isTag}
}

// Parse is Split, but checks the characters as the game does. The path may be empty.
func Parse(text string) (ID, error) {
	const legal = "abcdefghijklmnopqrstuvwxyz0123456789_.-"
	id := Split(text)
	if strings.Trim(id.Namespace, legal) != "" || strings.Trim(id.Path, legal+"/") != "" {
		return ID{}, invalid(strings.TrimPrefix(text, "#"))
	}
	return id, nil
}

func invalid(text string) error {
	return fmt.Errorf("got %q, want an id such as minecraft:stone, of a-z, 0-9 and _.-/", text)
}

// Full returns the id with its namespace, and without the # of a tag.
func (id ID) Full() string { return id.Namespace + ":" + id.Path }

// String returns the id as a file has it: with its namespace, and a tag with its #.
func (id ID) String() string {
	if id.Tag {
		return "#" + id.Full()
	}
	return id.Full()
}

// File returns where a pack keeps the resource, given its registry's folder and an
// extension such as ".json".
func (id ID) File(registry, extension string) string {
	return "data/" + id.Namespace + "/" + registry + "/" + id.Path + extension
}

// ParseFull checks an id where no tag is allowed, and returns it with its namespace.
func ParseFull(text string) (string, error) {
	id, err := Parse(text)
	if err != nil || id.Tag {
		return "", invalid(text)
	}
	return Qualify(text), nil
}

// Qualify gives an id the game's namespace if it has none. It checks nothing.
func Qualify(id string) string {
	if strings.IndexByte(id, ':') > 0 {
		return id
	}
	return gamePrefix + strings.TrimPrefix(id, ":")
}

// Short leaves the game's namespace out of an id or a #tag, as players do.
func Short(id string) string {
	if path, isTag := strings.CutPrefix(id, "#"+gamePrefix); isTag {
		return "#" + path
	}
	return strings.TrimPrefix(id, gamePrefix)
}

// ShortenAll leaves the game's namespace out of every id in a text.
func ShortenAll(text string) string { return strings.ReplaceAll(text, gamePrefix, "") }

// InGame reports whether an id or a #tag is written with the game's namespace.
func InGame(id string) bool { return strings.HasPrefix(strings.TrimPrefix(id, "#"), gamePrefix) }

// HasNamespace reports whether an id is written with any namespace.
func HasNamespace(id string) bool { return strings.Contains(id, ":") }

// Distinct returns ids without their repeats, in the order of first mention.
func Distinct[T comparable](ids []T) []T {
	seen := make(map[T]bool, len(ids))
	return slices.DeleteFunc(slices.Clone(ids), func(id T) bool {
		repeat := seen[id]
		seen[id] = true
		return repeat
	})
}
