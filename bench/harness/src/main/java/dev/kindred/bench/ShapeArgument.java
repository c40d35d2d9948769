package dev.kindred.bench;

import java.util.OptionalDouble;
import picocli.CommandLine.TypeConversionException;

/** {@code SHAPE} or {@code SHAPE=NUMBER} on the command line. The command gives it its meaning. */
record ShapeArgument(Shape shape, OptionalDouble number) {
  static ShapeArgument parse(String text) {
    String[] parts = text.split("=", 2);
    Shape shape = Shape.named(parts[0]);
    if (parts.length == 1) {
      return of(shape);
    }
    if (!parts[1].matches("\\d+(\\.\\d+)?")) {
      throw new TypeConversionException("'%s' is not a number".formatted(parts[1]));
    }
    return new ShapeArgument(shape, OptionalDouble.of(Double.parseDouble(parts[1])));
  }

  static ShapeArgument of(Shape shape) {
    return new ShapeArgument(shape, OptionalDouble.empty());
  }
}
