package pipeline

import (
	"reflect"
	"regexp"
	"strings"
)

// flagOrQuote also matches quoted text, so that a flag's name in a user's data is passed over.
var flagOrQuote = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?:^|\s)--([a-z][a-z-]*)`)

// fieldIn returns the field of [Config] for the first flag that a message names, or "".
func fieldIn(message string) string {
	for _, match := range flagOrQuote.FindAllStringSubmatch(message, -1) {
		if field := fieldOf(match[1]); field != "" {
			return field
		}
	}
	return ""
}

func fieldOf(flag string) string {
	find := func(options reflect.Type, flag string) string {
		field, _ := options.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, strings.ReplaceAll(flag, "-", "")) })
		if !field.IsExported() {
			return ""
		}
		return field.Name
	}
	if field := find(reflect.TypeFor[Kafka](), strings.TrimPrefix(flag, "kafka-")); field != "" {
		return "Kafka." + field
	}
	return find(reflect.TypeFor[Config](), flag)
}
