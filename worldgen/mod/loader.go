// Package mod is what mod loaders add to data packs: manifests with their ranges
// of versions, load conditions, shared tags and biome modifiers.
//
// It reads text and JSON, and opens no file. Package datapack finds the files, and
// acts on what this package makes of them. The rules are those of the loaders'
// published code and documents; none was tried in a running game.
package mod

import (
	"fmt"
	"slices"
	"strings"
)

// A Loader is a program that loads mods into the game.
type Loader uint8

// The loaders, in the order that one is chosen for a mod that is built for several.
const (
	NoLoader Loader = iota
	NeoForge
	Forge
	Fabric
	Quilt
)

// Loaders lists them all, in that order.
var Loaders = []Loader{NeoForge, Forge, Fabric, Quilt}

var loaderNames = []string{NoLoader: "no loader", NeoForge: "NeoForge", Forge: "Forge", Fabric: "Fabric", Quilt: "Quilt"}

func (l Loader) String() string { return loaderNames[l] }

// ID returns the loader's name as flags and files write it, or "" for NoLoader.
func (l Loader) ID() string {
	if l == NoLoader {
		return ""
	}
	return strings.ToLower(l.String())
}

// ParseLoader reads a loader's name in either case. "" is NoLoader.
func ParseLoader(name string) (Loader, error) {
	if name == "" {
		return NoLoader, nil
	}
	i := slices.IndexFunc(Loaders, func(l Loader) bool { return strings.EqualFold(l.ID(), name) })
	if i < 0 {
		return NoLoader, fmt.Errorf("got the loader %q, want neoforge, forge, fabric or quilt", name)
	}
	return Loaders[i], nil
}

// UnmarshalText is ParseLoader for flags.
func (l *Loader) UnmarshalText(name []byte) (err error) {
	*l, err = ParseLoader(string(name))
	return err
}

// Runs reports whether l loads a mod that is written for another loader, or for l itself.
func (l Loader) Runs(other Loader) bool { return l == other || l == Quilt && other == Fabric }

// IsFabricLike is true of Fabric, and of Quilt, which reads Fabric's files.
func (l Loader) IsFabricLike() bool { return l.Runs(Fabric) }

// mods returns the ids of the mods that come with the loader.
func (l Loader) mods() []string {
	switch l {
	case Fabric:
		return []string{"fabricloader", "fabric", "fabric-api"}
	case Quilt:
		return append(Fabric.mods(), "quilt_loader")
	}
	return []string{l.ID()}
}
