package console

import "hzsh/worldgen/resource"

// ShortID returns an id as players write it, made safe to print.
func ShortID(id string) string { return Safe(resource.Short(id)) }
