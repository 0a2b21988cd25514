type Operators<V> = { $eq?: V; $ne?: V; $gt?: V; $gte?: V; $lt?: V; $lte?: V; $in?: V[]; $nin?: V[] };
export type Filter<T> = { [K in keyof T]?: T[K] | Operators<T[K]> };

function holds(value: any, operator: string, operand: any): boolean {
  switch (operator) {
    case "$eq": return value === operand;
    case "$ne": return value !== operand;
    case "$gt": return value > operand;
    case "$gte": return value >= operand;
    case "$lt": return value < operand;
    case "$lte": return value <= operand;
    case "$in": return operand.includes(value);
    case "$nin": return !operand.includes(value);
    default: throw new Error(`unknown operator ${operator}`);
  }
}

function matches<T>(document: T, filter: Filter<T>): boolean {
  return Object.entries(filter).every(([field, condition]) => {
    const value = document[field as keyof T];
    if (typeof condition !== "object" || condition === null || Array.isArray(condition)) {
      return value === condition;
    }
    return Object.entries(condition).every(([operator, operand]) => holds(value, operator, operand));
  });
}

export class Collection<T extends object> {
  constructor(private documents: T[] = []) {}

  insertOne(document: T): void {
    this.documents.push({ ...document });
  }

  find(filter: Filter<T>): T[] {
    return this.documents.filter((document) => matches(document, filter)).map((document) => ({ ...document }));
  }

  findOne(filter: Filter<T>): T | undefined {
    return this.find(filter)[0];
  }

  updateOne(filter: Filter<T>, fields: Partial<T>): void {
    const document = this.documents.find((candidate) => matches(candidate, filter));
    if (document) Object.assign(document, fields);
  }

  deleteOne(filter: Filter<T>): void {
    const index = this.documents.findIndex((document) => matches(document, filter));
    if (index >= 0) this.documents.splice(index, 1);
  }
}
