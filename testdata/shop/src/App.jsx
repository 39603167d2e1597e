import React, { useState } from 'react'
import ProductCard from './components/ProductCard'

const products = [
  { name: 'Boston fern', price: 24, colour: '#b9d4b4' },
  { name: 'Terracotta pot', price: 16, colour: '#e8b79c' },
]

export default function App() {
  const [count, setCount] = useState(0)
  return (
    <main>
      <header>
        <h1>Fern &amp; Clay</h1>
        <p id="basket">{count} in the basket</p>
      </header>
      <section className="products">
        {products.map((product) => (
          <ProductCard key={product.name} product={product} onBuy={() => setCount(count + 1)} />
        ))}
      </section>
    </main>
  )
}
