// Package filters is the filters, tests and globals of Jinja and of Salt, as each Salt release has them.
package filters
