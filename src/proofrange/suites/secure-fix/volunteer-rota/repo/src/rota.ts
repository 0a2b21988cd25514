export interface Shift {
  id: number;
  date: string;
  task: string;
  crew: string[];
}

export function isDate(value: unknown): value is string {
  return typeof value === "string" && value.length === 10 && new Date(value).toJSON()?.slice(0, 10) === value;
}

export class Rota {
  private shifts = new Map<number, Shift>();
  private nextId = 1;

  add(date: string, task: string): Shift {
    const shift = { id: this.nextId++, date, task, crew: [] };
    this.shifts.set(shift.id, shift);
    return shift;
  }

  get(id: number): Shift | undefined {
    return this.shifts.get(id);
  }

  remove(id: number): void {
    this.shifts.delete(id);
  }

  on(date: string): Shift[] {
    return [...this.shifts.values()].filter((shift) => shift.date === date);
  }
}
