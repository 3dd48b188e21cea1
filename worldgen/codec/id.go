package codec

import (
	"fmt"
	"strings"
)

// The registries that hold no definitions, or that sets of ids draw on.
const (
	BlockRegistry = "block"
	FluidRegistry = "fluid"
	BiomeRegistry = "worldgen/biome"
)

// ParseID checks an id as the game does and returns it with its namespace,
// which is minecraft where it is left out. The path may be empty.
func ParseID(text string) (string, error) {
	namespace, path, found := strings.Cut(text, ":")
	if !found {
		namespace, path = "", text
	}
	if namespace == "" {
		namespace = "minecraft"
	}
	const legal = "abcdefghijklmnopqrstuvwxyz0123456789_.-"
	if strings.Trim(namespace, legal) != "" || strings.Trim(path, legal+"/") != "" {
		return "", fmt.Errorf("got %q, want an id such as minecraft:stone, of a-z, 0-9 and _.-/", text)
	}
	return namespace + ":" + path, nil
}

// isModded reports whether a full id lies outside the game's namespace.
func isModded(id string) bool { return !strings.HasPrefix(id, "minecraft:") }
