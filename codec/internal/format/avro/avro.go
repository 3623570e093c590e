// Package avro reads Avro: container files, and the data in a topic's messages.
//
// Each datum is read by the schema that wrote it, and fields are then found by name.
//
// Read schema.go, decode.go and container.go in that order.
package avro

import "github.com/showdown/showdown/codec/internal/format"

// Format is the container file.
var Format = format.Format{Name: "avro", Extensions: []string{".avro"}, Traits: format.Binary | format.Nested, ReadFile: open}
