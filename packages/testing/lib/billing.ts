// Code with enough in it to be known again after a move.
import { dedent } from "./workspace.ts";

export const INVOICE = dedent(`
  class Invoice:
      def __init__(self):
          pass

      def total(self, lines, discount):
          subtotal = sum(line.price * line.quantity for line in lines)
          rebate = subtotal * discount.percentage / 100
          shipping = self.carrier.quote(lines)
          return subtotal - rebate + shipping
`);

export const REMIND = dedent(`
  def remind(customer, overdue):
      letter = templates.render("reminder", customer=customer)
      letter.attach(overdue.statement())
      outbox.queue(customer.address, letter)
      return letter.reference
`);
