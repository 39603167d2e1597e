import React from 'react'
import Button from './Button'

export default function ProductCard({ product, onBuy }) {
  return (
    <article className="card">
      <div className="photo" style={{ background: product.colour }} />
      <h2>{product.name}</h2>
      <p>£{product.price}</p>
      <Button onClick={onBuy}>Add to basket</Button>
    </article>
  )
}
