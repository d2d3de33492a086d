// In each project the name of a caller tells what it is to `Cart.total`: a sure caller, a guess, or none.
export const RECEIVERS = {
  typescript: {
    "cart.ts": `export interface Priced { total(): number }
export class Cart implements Priced {
  total() { return 1 }
  copy(): this { return this }
}
export class Gift extends Cart {}
export class Bill { total() { return 2 } }
export async function load(): Promise<Cart> { return new Cart() }
export const make = () => new Cart()
export type Carts = Array<Cart>
export function first<T>(all: T[]): T { return all[0] }`,
    "use.ts": `import { Bill, Cart, type Carts, first, Gift, load, make, type Priced } from "./cart"
import { Sum } from "library"
const shared = new Cart()
function sureAnnotated(cart: Cart | undefined) { cart?.total() }
function sureInherited() { new Gift().copy().total() }
async function sureAwaited() { const cart = await load(); cart.total() }
function sureReturned() { make().total() }
function sureShared() { return \`\${shared.total()}\` }
function sureElement(carts: Carts) { for (const it of carts) it.total() }
function sureCallback(carts: Cart[]) { carts.map((it) => it.total()) }
function sureValue(cart: Cart) { setTimeout(cart.total) }
function sureTaken(cart: Cart) { const { total } = cart }
function sureByChecker(carts: Cart[]) { first(carts).total() }
function sureNarrowed(it: Error) { if (it instanceof Cart) it.total() }
function sureIndexed(all?: Record<string, Cart>) { all![0].total() }
function noneByChecker(bills: Bill[]) { first(bills).total() }
function noneData(bill: { total: number }) { return bill.total }
function noneOther(bill: Bill) { bill.total() }
function noneOutside(sum: Sum) { sum.total() }
function noneHidden(cart: Cart, bills: Bill[]) { bills.forEach((cart) => cart.total()) }
function guessBase(priced: Priced) { priced.total() }
function guessUntyped(thing) { thing.total() }
class Till {
  #bill = new Bill()
  constructor(private readonly cart: Cart) {}
  sureField() { this.cart.total() }
  noneField() { this.#bill.total() }
}`,
  },
  python: {
    "cart.py": `class Priced:
    def total(self): ...
    def guess_self(self):
        return self.total()

class Cart(Priced):
    def total(self):
        return 1
    def __enter__(self):
        return self

class Bill:
    def total(self):
        return 2

def load() -> "Cart":
    pass`,
    "use.py": `import typing as t
from cart import Bill, Cart, load

def sure_annotated(cart: t.Optional[Cart]):
    cart.total()
def sure_returned():
    cart = load()
    return f"{cart.total()}"
def sure_comprehension(carts: dict[str, Cart]):
    return [it.total() for it in carts.values()]
def sure_with():
    with Cart() as cart:
        cart.total()
def sure_pairs(carts: dict[str, Cart]):
    for key, it in sorted(carts.items()):
        it.total()
def guess_given(session: t.Session):
    session.query(Cart).total()
def none_other():
    cart = Bill()
    cart.total()
def none_outside(words: str):
    words.total()
def guess_untyped(thing):
    thing.total()

class Function(Cart): ...
class Log: ...
class Till(Log, Function):
    def __init__(self, cart: Cart):
        self.cart = cart
        self.bill = Bill()
    @property
    def last(self) -> Cart: ...
    def sure_value(self, pool):
        pool.submit(self.cart.total, 1)
    def sure_property(self):
        self.last.total()
    def sure_super(self):
        super().total()
    def none_field(self):
        self.bill.total()`,
  },
  go: {
    "go.mod": "module shop",
    "cart.go": `package shop
type Priced interface {
	total() int
}
type (
	Bill struct{ n int }
	Till struct {
		*Cart
		bill, last Bill
		all map[string]*Cart
	}
)
type Cart struct{}
func (c *Cart) total() int { return 1 }
func (b Bill) total() int { return 2 }
func load() (cart *Cart, err error) { return }`,
    "use.go": `package shop
import "bytes"
func (c *Cart) sureReceiver() { c.total() }
func sureResult() {
	if cart, err := load(); err == nil {
		cart.
			total()
	}
}
func sureLiteral() { c := &Cart{}; run(c.total) }
func sureEmbedded(a, t Till) { a.total() }
func sureRange(t *Till) {
	for _, it := range t.all {
		it.total()
	}
}
func sureAsserted(x any) { x.(*Cart).total() }
func sureAfterCall(c *Cart, fn func(*Cart, int)) {
	fn(c, len(c.all))
	c.total()
}
func noneField(t Till) { t.bill.total() }
func noneOutside() {
	var b bytes.Buffer
	b.total()
}
func guessInterface(p Priced) { p.total() }`,
  },
  java: {
    "Cart.java":
      "class Cart implements Priced {\n  int total;\n  public int total() { return 1; }\n  int noneField() { return this.total; }\n  int sureBare() { return total(); }\n}",
    "Priced.java": "interface Priced {\n  int total();\n}",
    "Bill.java":
      "class Bill {\n  int total() { return 2; }\n  Cart of(int n) { return null; }\n  Bill of() { return this; }\n}",
    "Box.java": "class Box<T> {\n  T open() { return null; }\n}",
    "Till.java": `import java.util.*;
class Till {
  private final Map<String, Cart> carts = new HashMap<>();
  int sureField() { return carts.get("a").total(); }
  int sureGeneric(Box<Cart> box) { return box.open().total(); }
  int sureOverload(Bill bill) { return bill.of(1).total(); }
  int sureCast(Object it) { return ((Cart) it).total(); }
  void sureLoop(List<Cart> all) { for (var it : all) it.total(); }
  void sureReference(List<Cart> all) { all.forEach(Cart::total); }
  int sureNamed(@Nullable Cart in, Cart parent) { return in.total(); }
  int guessMade(Context all) { return all.getBean(Cart.class).total(); }
  int noneOverload(Bill bill) { return bill.of().total(); }
  int noneOutside(StringBuilder text) { return text.total(); }
  int guessInterface(Priced it) { return it.total(); }
}`,
  },
  kotlin: {
    "Cart.kt": "class Cart {\n  fun total() = 1\n}\nclass Bill {\n  fun total() = 2\n}\nfun load(): Cart? = null",
    "Till.kt": `class Till(val cart: Cart, private val bill: Bill) {
  fun sureField() = cart.total()
  fun sureResult() = load()!!.total()
  fun noneField() = bill.total()
  fun noneLocal() {
    val cart = Bill()
    cart.total()
  }
}`,
  },
  csharp: {
    "Cart.cs": "class Cart {\n  public int total() => 1;\n}\nclass Bill {\n  public int total() => 2;\n}",
    "Till.cs": `class Till {
  public Cart Last { get; set; }
  int sureProperty() => Last.total();
  async Task<Cart> Load() => null;
  async void sureAwaited() { var it = await Load(); it?.total(); }
  void sureLoop(List<Cart> all) { foreach (var it in all) { it.total(); } }
  int noneOther(Bill bill) => bill.total();
}`,
  },
  rust: {
    "src/lib.rs": `mod till;
pub struct Cart;
impl Cart {
    pub fn new() -> Self { Cart }
    pub fn total(&self) -> u8 { 1 }
}
pub struct Bill;
impl Bill {
    pub fn total(&self) -> u8 { 2 }
}`,
    "src/till.rs": `use crate::{Bill, Cart};
struct Till<'a> {
    cart: &'a Cart,
    bill: Box<Bill>,
}
fn load() -> Result<Cart, ()> { Err(()) }
fn sure_made() { let mut it = Cart::new(); it.total(); }
fn sure_tried() { load()?.total(); }
fn sure_matched(it: Option<Cart>) { if let Some(cart) = it { cart.total(); } }
impl<'a> Till<'a> {
    fn sure_field(&self) { self.cart.total(); }
    fn none_field(&self) { self.bill.total(); }
}`,
  },
  php: {
    "Cart.php":
      "<?php\nclass Cart {\n  function total() { return 1; }\n}\nclass Bill {\n  function total() { return 2; }\n}",
    "Till.php": `<?php
class Till {
  private Bill $bill;
  function __construct(private Cart $cart) {}
  function sureField() { $this->cart->total(); }
  function sureMade() { $it = new Cart(); $it?->total(); }
  function surePair() { Route::get('/', [Cart::class, 'total']); }
  function noneField() { $this->bill->total(); }
}`,
  },
  swift: {
    "App/Cart.swift": "class Cart {\n  func total() -> Int { 1 }\n}\nstruct Bill {\n  func total() -> Int { 2 }\n}",
    "App/Till.swift": `class Till {
  let cart = Cart()
  func sureField() { cart.total() }
  func sureLabelled(of it: Cart?) { it?.total() }
  func noneOther(_ cart: Bill) { cart.total() }
}`,
  },
  cpp: {
    "cart.h": "class Cart {\n public:\n  int total();\n};\nstruct Bill {\n  int total() { return 2; }\n};",
    "cart.cpp": '#include "cart.h"\nint Cart::total() { return 1; }',
    "till.cpp": `#include "cart.h"
int surePointer(const Cart* it) { return it->total(); }
int sureOwned(std::unique_ptr<Cart> it) { return it->total(); }
int noneOther() { Bill it; return it.total(); }`,
  },
  ruby: {
    "cart.rb": "class Cart\n  def total\n    1\n  end\nend\nclass Bill\n  def total\n    2\n  end\nend",
    "till.rb": `class Till
  def initialize
    @cart = Cart.new
  end
  def sure_field
    @cart.total
  end
  def none_other
    bill = Bill.new
    bill.total
  end
end
class SureCallback < Cart
  before_save :total
end`,
  },
  dart: {
    "cart.dart": "class Cart {\n  int total() => 1;\n}\nclass Bill {\n  int total() => 2;\n}",
    "till.dart": `import 'cart.dart';
int sureAnnotated(Cart? it) => it!.total();
int noneOther() {
  final it = Bill();
  return it.total();
}`,
  },
  scala: {
    "Cart.scala": "class Cart {\n  def total(): Int = 1\n}\nclass Bill {\n  def total(): Int = 2\n}",
    "Till.scala": `class Till(cart: Cart) {
  def sureField(): Int = cart.total()
  def noneOther(it: Bill): Int = it.total()
}`,
  },
}
