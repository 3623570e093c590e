package pipeline

import (
	"fmt"
	"reflect"
	"strings"
)

// identity returns the fields that have an identity tag and are not zero, by the names of their flags.
func (c *Config) identity() map[string]string {
	flags := make(map[string]string)
	for _, options := range []any{*c, c.Kafka} {
		for field, value := range reflect.ValueOf(options).Fields() {
			flag, quoted := strings.CutSuffix(field.Tag.Get("identity"), ",quoted")
			if flag == "" || value.IsZero() {
				continue
			}
			if text := identityText(value.Interface(), quoted); text != "" {
				flags[flag] = text
			}
		}
	}
	return flags
}

// identityText can quote the items of a list, for those that may hold commas.
func identityText(value any, quoted bool) string {
	switch value := value.(type) {
	case bool:
		return "on"
	case []string:
		if quoted && len(value) > 0 {
			return fmt.Sprintf("%q", value)
		}
		return strings.Join(value, ",")
	}
	return fmt.Sprint(value)
}
