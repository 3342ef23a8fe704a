// Constructing a hierarchy of classes with fields, and calling through `super`.
class Shape {
  sides = 0;
  constructor(size) {
    this.size = size;
  }
  area() {
    return this.size * this.size;
  }
  get perimeter() {
    return this.sides * this.size;
  }
}

class Square extends Shape {
  sides = 4;
}

class Frame extends Square {
  constructor(size, hole) {
    super(size);
    this.hole = new Shape(hole);
  }
  area() {
    return super.area() - this.hole.area();
  }
}

function main() {
  const shapes = [];
  let sum = 0;
  for (let i = 0; i < 4000000; i++) {
    const shape = i % 3 ? new Frame(i % 100, 1) : new Square(i % 50);
    shapes[i % 64] = shape;
    sum = (sum + shape.area() + shape.perimeter) % 1000003;
  }
  return sum;
}

const start = Date.now();
console.log(main(), Date.now() - start);
